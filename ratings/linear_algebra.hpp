#pragma once

#include <functional>
#include <span>
#include <vector>

#include "ratings/model.hpp"

namespace tiaojia::ratings {

// Solves A x = b for a positive definite A, by conjugate gradients.
std::vector<double> solve(const SymmetricMatrix& matrix, std::span<const double> right_side);

// The whole inverse of a positive definite matrix, column after column.
std::vector<double> invert(const SymmetricMatrix& matrix);

// v' A v for `count` vectors, which `write(i, v)` supplies in order.
std::vector<double> quadratic_forms(
    const SymmetricMatrix& matrix, std::size_t count,
    const std::function<void(std::size_t, std::span<double>)>& write);

}  // namespace tiaojia::ratings
