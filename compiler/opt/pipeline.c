/* The passes and their order. */
#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "compiler/ir/points.h"
#include "compiler/ir/text.h"
#include "compiler/ir/verify.h"
#include "compiler/opt/passes.h"

enum { SPEED = 1 << LEVEL_SPEED, SIZE = 1 << LEVEL_SIZE, BOTH = SPEED | SIZE };
enum { ALWAYS = BOTH | 1 << LEVEL_NONE };

typedef struct {
    const char *name;
    unsigned levels;
    FunctionPass *on_function;
    ModulePass *on_module;
} Pass;

/* clang-format off */
static const Pass passes[] = {
    {"global-dce",         ALWAYS, .on_module = remove_dead_symbols},
    {"builtins",           BOTH,   .on_function = expand_builtins},
    {"devices",            ALWAYS, .on_module = mark_device_accesses},
    {"delays",             BOTH,   .on_function = keep_delays},
    {"heat",               BOTH,   .on_module = assign_heat},
    {"global-constants",   BOTH,   .on_module = fix_unwritten_variables},
    {"dead-arguments",     BOTH,   .on_module = trim_arguments},
    {"specialize",         BOTH,   .on_module = specialize_functions},
    {"inline",             BOTH,   .on_module = inline_calls},
    {"base-cases",         BOTH,   .on_module = hoist_base_cases},
    {"tail-recursion",     BOTH,   .on_function = loop_tail_recursion},
    {"clean",              BOTH,   .on_function = clean_up},
    {"simplify",           BOTH,   .on_function = simplify},
    {"sroa",               BOTH,   .on_function = promote_slots},
    {"share-slots",        BOTH,   .on_function = share_slots},
    {"fold",               BOTH,   .on_function = fold_instructions},
    {"simplify-cfg",       BOTH,   .on_function = simplify_edges},
    {"dce",                BOTH,   .on_function = remove_dead_code},
    {"gvn",                BOTH,   .on_function = number_values},
    {"jump-threading",     BOTH,   .on_function = thread_jumps},
    {"range-threading",    BOTH,   .on_function = thread_by_ranges},
    {"range-tests",        BOTH,   .on_function = join_bounds},
    {"load-elimination",   BOTH,   .on_function = forward_loads},
    {"copy-elision",       BOTH,   .on_function = elide_copies},
    {"dse",                BOTH,   .on_function = remove_dead_stores},
    {"ipa-vrp",            BOTH,   .on_module = propagate_ranges},
    {"vrp",                BOTH,   .on_function = refine_by_ranges},
    {"remainders",         BOTH,   .on_function = wrap_remainders},
    {"demanded-bits",      BOTH,   .on_function = drop_undemanded_bits},
    {"narrow",             BOTH,   .on_function = narrow_values},
    {"bit-tests",          BOTH,   .on_function = test_shifted_bits},
    {"shift-tables",       BOTH,   .on_function = tabulate_shifts},
    {"scalar-promotion",   BOTH,   .on_function = promote_scalars},
    {"rotate",             BOTH,   .on_function = rotate_loops},
    {"licm",               BOTH,   .on_function = hoist_invariants},
    {"long-counts",        SPEED,  .on_function = split_long_counts},
    {"closed-forms",       BOTH,   .on_function = close_loops},
    {"peel",               BOTH,   .on_function = peel_loops},
    {"products",           BOTH,   .on_function = step_products},
    {"unroll",             BOTH,   .on_module = unroll_loops},
    {"strength-reduction", BOTH,   .on_function = rewrite_counters},
    {"rematerialize",      BOTH,   .on_function = reload_values},
    {"auto-increment",     BOTH,   .on_function = place_steps},
    {"divide",             BOTH,   .on_function = expand_divisions},
    {"arms",               BOTH,   .on_function = move_into_arms},
    {"bases",              BOTH,   .on_function = share_bases},
    {"store-merging",      BOTH,   .on_function = pair_stores},
    {"switch-tables",      BOTH,   .on_function = tabulate_switches},
    {"sink",               BOTH,   .on_function = sink_instructions},
};

static const char *const cleaning[] = {"fold", "simplify-cfg", "dce", NULL};

static const char *const simplifying[] = {
    "sroa", "clean", "gvn", "load-elimination", "jump-threading", "arms", "dse", NULL,
};

static const char *const pipeline[] = {
    /* What the program relies on without saying `volatile`, judged on the code as written. */
    "global-dce", "builtins", "devices", "sroa", "delays",
    /* The whole program. A second round finds what the first has made constant or direct. */
    "clean", "heat", "simplify", "share-slots", "base-cases", "clean", "tail-recursion",
    "switch-tables", "global-dce",
    "global-constants", "specialize", "global-dce",
    "dead-arguments", "simplify", "global-dce", "inline", "global-dce",
    "global-constants", "dead-arguments", "simplify", "global-dce", "heat", "inline", "global-dce",
    "dead-arguments", "simplify", "copy-elision", "global-dce", "heat",
    /* Ranges and loops */
    "scalar-promotion", "simplify", "ipa-vrp", "clean",
    "rotate", "clean", "licm", "scalar-promotion", "simplify", "vrp", "clean",
    "closed-forms", "clean", "peel", "clean", "global-dce",
    "unroll", "simplify", "vrp", "remainders", "range-threading", "clean", "bit-tests",
    "licm", "clean", "products", "clean", "long-counts", "clean",
    "strength-reduction", "clean", "gvn",
    "demanded-bits", "clean", "narrow", "clean", "demanded-bits", "clean", "shift-tables",
    /* The forms that the code generator likes */
    "store-merging", "divide", "range-tests", "clean", "gvn", "sink", "simplify-cfg",
    "bases", "rematerialize", "auto-increment", "dce", "simplify-cfg", "global-dce", "heat",
    NULL,
};
/* clang-format on */

static const Pass *find_pass(const char *name)
{
    for (int i = 0; i < COUNT_OF(passes); i++)
        if (strcmp(passes[i].name, name) == 0)
            return &passes[i];
    return NULL;
}

bool optimizer_has_pass(const char *name)
{
    return find_pass(name) != NULL;
}

const char *optimizer_pass_name(int index)
{
    return index < COUNT_OF(passes) ? passes[index].name : NULL;
}

static bool is_enabled(const Optimizer *optimizer, const Pass *pass)
{
    EACH(i, &optimizer->options->disabled)
        if (strcmp(optimizer->options->disabled.items[i], pass->name) == 0)
            return false;
    return pass->levels & 1u << optimizer->level;
}

static void print_after(const Optimizer *optimizer, FILE *stream, const char *name,
                        const Function *function)
{
    Buffer text = buffer_new(optimizer->scratch);
    if (function)
        ir_print_function(&text, function);
    else
        ir_print(&text, optimizer->module, false);
    fprintf(stream, "; after %s\n%s", name, text.bytes);
}

/* `function` is NULL after a pass over the module. */
static void inspect(const Optimizer *optimizer, const char *name, Function *function, bool changed)
{
    if (changed && optimizer->options->dump)
        print_after(optimizer, optimizer->options->dump, name, function);
    if (!optimizer->options->verify)
        return;
    const char *fault = function ? ir_verify_function(optimizer->scratch, function)
                                 : ir_verify(optimizer->scratch, optimizer->module);
    if (fault) {
        print_after(optimizer, stderr, name, function);
        fprintf(stderr, "internal error: after the pass '%s', %s\n", name, fault);
        abort();
    }
}

static bool run(const Optimizer *outer, const Pass *pass, Function *function)
{
    assert(pass && "a list names only passes of the table");
    assert((function != NULL) == (pass->on_function != NULL));
    if (!is_enabled(outer, pass))
        return false;
    Optimizer optimizer = *outer;
    optimizer.scratch = arena_new();
    bool changed = function ? pass->on_function(&optimizer, function) : pass->on_module(&optimizer);
    inspect(&optimizer, pass->name, function, changed);
    arena_free(optimizer.scratch);
    return changed;
}

/* Goes round a list of passes until none of them finds anything to do, at most so many times. */
static bool repeat(Optimizer *optimizer, const char *const *names, Function *function, int most)
{
    bool changed = false;
    int length = 0;
    while (names[length])
        length++;
    for (int step = 0, idle = 0; step < most * length && idle < length; step++) {
        idle++;
        if (run(optimizer, find_pass(names[step % length]), function)) {
            idle = 0;
            changed = true;
        }
    }
    return changed;
}

bool clean_up(Optimizer *optimizer, Function *function)
{
    enum { MOST_ROUNDS = 6 };
    return repeat(optimizer, cleaning, function, MOST_ROUNDS);
}

bool simplify(Optimizer *optimizer, Function *function)
{
    enum { MOST_ROUNDS = 4 };
    return repeat(optimizer, simplifying, function, MOST_ROUNDS);
}

bool can_optimize(const Function *function)
{
    return function->kind != FUNCTION_NAKED && !function->calls_setjmp;
}

static bool run_on_module(Optimizer *optimizer, const Pass *pass)
{
    if (pass->on_module)
        return run(optimizer, pass, NULL);
    bool changed = false;
    EACH_FUNCTION(function, optimizer->module)
        if (can_optimize(function))
            changed |= run(optimizer, pass, function);
    return changed;
}

/* The effects are summed up anew around the passes over the module. Passes over a function keep
 * them true, if no longer exact. */
static void run_all(Module *module, const OptimizerOptions *options, const char *const *names)
{
    assert(options->processor);
    Optimizer optimizer = {.module = module,
                           .processor = options->processor,
                           .level = options->level,
                           .scratch = arena_new(),
                           .options = options};
    inspect(&optimizer, "input", NULL, true);
    bool is_stale = true, follows_module_pass = true;
    for (; *names; names++) {
        const Pass *pass = find_pass(*names);
        assert(pass);
        if (!is_enabled(&optimizer, pass))
            continue;
        if (is_stale && follows_module_pass && options->level != LEVEL_NONE) {
            arena_free(optimizer.scratch);
            optimizer.scratch = arena_new();
            optimizer.effects = effects_analyze(optimizer.scratch, module);
            is_stale = false;
        }
        is_stale |= run_on_module(&optimizer, pass);
        follows_module_pass = pass->on_module;
    }
    arena_free(optimizer.scratch);
}

void optimize(Module *module, const OptimizerOptions *options)
{
    complete_scopes(module);
    module->is_library = options->is_library;
    for (int i = 0; module->is_library && i < module->symbols.count; i++)
        if (module->symbols.items[i]->kind == SYMBOL_UNDEFINED)
            module->symbols.items[i]->supplier = SUPPLIER_LIBRARY;
    run_all(module, options, pipeline);
}

bool optimize_by_name(Module *module, const OptimizerOptions *options, const char *name)
{
    if (find_pass(name))
        run_all(module, options, (const char *const[]){name, NULL});
    return find_pass(name);
}
