#pragma once

#include "core/methods/motion.h"
