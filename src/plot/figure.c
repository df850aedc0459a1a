#include "figure.h"
