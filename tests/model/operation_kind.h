/* The operations that the interface has for a transform, for buffers and for bodies alike. */
#ifndef GRAZE_MODEL_OPERATION_KIND_H
#define GRAZE_MODEL_OPERATION_KIND_H

typedef enum operation_kind {
    TRANSLATE,
    ROTATE,
    SCALE,
    STRETCH,
    REFLECT_POINT,
    REFLECT_LINE,
    OPERATIONS
} operation_kind;

#endif
