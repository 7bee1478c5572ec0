#pragma once

// The path under which this header was first installed.
#include "engine/support/parallel.hpp"
