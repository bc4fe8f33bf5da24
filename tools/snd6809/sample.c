/* libsndfile reads the sound and libsamplerate slows it. It is then cut to what can be heard, and
 * made as loud as its 32 levels allow. */
#include "tools/snd6809/sample.h"

#include <math.h>
#include <samplerate.h>
#include <sndfile.h>
#include <string.h>

#include "support/number.h"

enum { TAG = 'S', LEVELS = 32, LEVEL_STEP = 4, LARGEST_SAMPLE = 0x7FFF };
enum { LONGEST_SECONDS = 30, LOWEST_RATE = 1000, HIGHEST_RATE = 384000, MOST_CHANNELS = 8 };

/* Silence is the lowest level, so the wave's middle rises from there and falls back, or it would
 * click. In samples. */
enum { RISE = 8, FALL = 32 };

typedef struct {
    float *values;
    long count;
    double rate;
} Sound;

static Sound mix_channels(Arena *arena, SNDFILE *stream, const SF_INFO *info)
{
    Sound sound = {NEW_ARRAY(arena, float, info->frames + 1), 0, info->samplerate};
    enum { BATCH = 512 };
    float frames[BATCH * MOST_CHANNELS];
    for (sf_count_t count;
         (count = sf_readf_float(stream, frames, lesser(BATCH, info->frames - sound.count))) > 0;) {
        for (long i = 0; i < count * info->channels; i++)
            if (fabsf(frames[i]) < 1e6F) /* which no NaN is */
                sound.values[sound.count + i / info->channels] += frames[i];
        sound.count += count;
    }
    return sound;
}

static bool is_usable(Diagnostics *diagnostics, Location where, const SF_INFO *info)
{
    if (info->samplerate < LOWEST_RATE || info->samplerate > HIGHEST_RATE)
        return report_error(diagnostics, where, "its rate, %d, is not from %d to %d",
                            info->samplerate, LOWEST_RATE, HIGHEST_RATE);
    if (info->channels > MOST_CHANNELS)
        return report_error(diagnostics, where, "it has more than %d channels", MOST_CHANNELS);
    return info->frames / info->samplerate < LONGEST_SECONDS ||
           report_error(diagnostics, where, "it lasts %d seconds or more; cut it to a few",
                        LONGEST_SECONDS);
}

/* libsndfile makes do with what there is, and says so only in its log. */
static bool is_cut_short(SNDFILE *stream)
{
    char log[4096] = "";
    sf_command(stream, SFC_GET_LOG_INFO, log, sizeof log);
    const char *line = strstr(log, "\ndata : ");
    return line && line[strcspn(line + 1, "(\n") + 1] == '(';
}

static bool read_sound(Arena *arena, Diagnostics *diagnostics, Location where, Sound *sound)
{
    SF_INFO info = {0};
    SNDFILE *stream = sf_open(where.source->name, SFM_READ, &info);
    if (!stream && sf_error(NULL) == SF_ERR_UNRECOGNISED_FORMAT)
        return report_error(diagnostics, where, "this is neither a MIDI file nor a WAV file");
    if (!stream)
        return report_error(diagnostics, where, "the sound cannot be read: %s", sf_strerror(NULL));
    bool is_read = is_usable(diagnostics, where, &info);
    if (is_read && is_cut_short(stream))
        report_warning(diagnostics, where, "the file is shorter than its header says");
    if (is_read)
        *sound = mix_channels(arena, stream, &info);
    sf_close(stream);
    return is_read;
}

static void remove_offset(Sound *sound)
{
    double sum = 0;
    for (long i = 0; i < sound->count; i++)
        sum += sound->values[i];
    for (long i = 0; i < sound->count; i++)
        sound->values[i] -= (float)(sum / (double)sound->count);
}

static Sound resample(Arena *arena, const Sound *sound, double rate)
{
    SRC_DATA job = {
        .data_in = sound->values, .input_frames = sound->count, .src_ratio = rate / sound->rate};
    job.output_frames = lround((double)sound->count * job.src_ratio) + 1;
    job.data_out = NEW_ARRAY(arena, float, job.output_frames);
    src_simple(&job, SRC_SINC_FASTEST, 1);
    return (Sound){job.data_out, job.output_frames_gen, rate};
}

static double power_of(const Sound *sound)
{
    double sum = 0;
    for (long i = 0; i < sound->count; i++)
        sum += (double)sound->values[i] * sound->values[i];
    return sum / sound->rate;
}

/* Scales it to levels either side of 0, and drops the silence at its ends. */
static void normalize(Sound *sound)
{
    float peak = 0;
    for (long i = 0; i < sound->count; i++)
        peak = fmaxf(peak, fabsf(sound->values[i]));
    if (peak < 1e-4F)
        sound->count = 0;
    for (long i = 0; i < sound->count; i++)
        sound->values[i] *= (LEVELS - 1) / 2.0F / peak;
    while (sound->count && fabsf(sound->values[sound->count - 1]) < 0.5F)
        sound->count--;
    while (sound->count && fabsf(sound->values[0]) < 0.5F)
        sound->values++, sound->count--;
}

static void add_levels(const Sound *sound, Buffer *sample)
{
    for (long i = 0; i < sound->count + FALL; i++) {
        double share = fmin((double)(i + 1) / RISE, (double)(sound->count + FALL - 1 - i) / FALL);
        double value =
            fmin(share, 1) * (LEVELS - 1) / 2 + (i < sound->count ? sound->values[i] : 0);
        /* The middle is between two levels, and faint noise must not flip from one to the other. */
        int level = (int)clamp(lround(value - 0.5), 0, LEVELS - 1);
        buffer_add_byte(sample, (level + 1) * LEVEL_STEP);
    }
}

bool sample_encode(Diagnostics *diagnostics, const Source *file, int period, Buffer *sample)
{
    Location where = {.source = file};
    Sound sound = {0};
    if (!read_sound(sample->arena, diagnostics, where, &sound))
        return false;
    remove_offset(&sound);
    double power = power_of(&sound);
    sound = resample(sample->arena, &sound, sample_rate(period));
    if (power_of(&sound) < power / 4)
        report_warning(diagnostics, where, "most of the sound is above %.0f Hz, and is lost%s",
                       sound.rate / 2, period > SHORTEST_PERIOD ? "; try --rate=high" : "");
    normalize(&sound);
    if (!sound.count)
        return report_error(diagnostics, where, "it is silent");
    buffer_add_byte(sample, TAG);
    buffer_add_byte(sample, period);
    add_levels(&sound, sample);
    buffer_add_byte(sample, 0);
    return sample->size <= LARGEST_SAMPLE ||
           report_error(diagnostics, where, "the sample would take more than %d bytes",
                        LARGEST_SAMPLE);
}
