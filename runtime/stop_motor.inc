; Stops the drive's motor, which BASIC's interrupt will no longer do. Clobbers D and X.
        ifdef   __DRAGON__
        include "dragon/motor.inc"
        else
        include "coco/motor.inc"
        endc
