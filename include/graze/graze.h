/* Graze: exact 2D collision detection. This header includes all the others; base.h states the
 * rules that hold for every function. */
#ifndef GRAZE_GRAZE_H
#define GRAZE_GRAZE_H

#include "base.h"
#include "body.h"
#include "cast.h"
#include "collide.h"
#include "compound.h"
#include "contact.h"
#include "crowd.h"
#include "draw.h"
#include "mask.h"
#include "move.h"
#include "query.h"
#include "save.h"
#include "shape.h"
#include "tiles.h"
#include "transform.h"
#include "world.h"

#endif
