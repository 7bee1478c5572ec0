#include "ratings/linear_algebra.hpp"

#include <Eigen/Cholesky>
#include <Eigen/IterativeLinearSolvers>
#include <Eigen/SparseCore>
#include <stdexcept>

namespace tiaojia::ratings {
namespace {

using Sparse = Eigen::SparseMatrix<double>;

Eigen::Map<const Sparse> lower_triangle(const SymmetricMatrix& matrix) {
  return {matrix.size(),
          matrix.size(),
          static_cast<Eigen::Index>(matrix.values.size()),
          matrix.column_starts.data(),
          matrix.rows.data(),
          matrix.values.data()};
}

}  // namespace

std::vector<double> solve(const SymmetricMatrix& matrix, std::span<const double> right_side) {
  Eigen::ConjugateGradient<Sparse, Eigen::Lower> solver;
  solver.setTolerance(1e-8);
  solver.setMaxIterations(10 * matrix.size() + 100);
  solver.compute(lower_triangle(matrix));
  std::vector<double> solution(matrix.size());
  Eigen::VectorXd::Map(solution.data(), matrix.size()) =
      solver.solve(Eigen::VectorXd::Map(right_side.data(), matrix.size()));
  return solution;
}

std::vector<double> invert(const SymmetricMatrix& matrix) {
  const Eigen::Index size = matrix.size();
  std::vector<double> storage(size * size);
  auto dense = Eigen::MatrixXd::Map(storage.data(), size, size);
  dense = lower_triangle(matrix);
  dense.diagonal() *= 1 + 1e-13;  // outweighs rounding, which could make a pivot negative
  if (Eigen::LLT<Eigen::Ref<Eigen::MatrixXd>>(dense).info() != Eigen::Success) {
    throw std::runtime_error("the ratings lie too far apart for error bars to be computed");
  }
  // A trailing corner of the inverse depends only on that corner of the Cholesky factor. So it
  // can replace the factor strip by strip, in a third of the work and half of the memory.
  constexpr Eigen::Index strip_width = 128;
  for (Eigen::Index start = 0; start < size; start += strip_width) {
    const Eigen::Index rest = size - start;
    const Eigen::Index width = std::min(strip_width, rest);
    const auto factor = dense.bottomRightCorner(rest, rest);
    Eigen::MatrixXd strip = Eigen::MatrixXd::Identity(rest, width);
    factor.triangularView<Eigen::Lower>().solveInPlace(strip);
    factor.transpose().triangularView<Eigen::Upper>().solveInPlace(strip);
    dense.block(start, start, rest, width) = strip;
    dense.block(start, start, width, rest) = strip.transpose();
  }
  return storage;
}

std::vector<double> quadratic_forms(
    const SymmetricMatrix& matrix, std::size_t count,
    const std::function<void(std::size_t, std::span<double>)>& write) {
  // Taking the vectors in batches reads the matrix once a batch, and keeps the sums in registers.
  constexpr std::size_t batch = 16;
  using Lanes = Eigen::Array<double, batch, 1>;
  std::vector<Lanes> vectors(matrix.size(), Lanes::Zero());
  std::vector<double> vector(matrix.size());
  std::vector<double> forms;
  for (std::size_t start = 0; start < count; start += batch) {
    const std::size_t lanes = std::min(batch, count - start);
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      write(start + lane, vector);
      for (int row = 0; row < matrix.size(); ++row) vectors[row].data()[lane] = vector[row];
    }
    Lanes total = Lanes::Zero();
    for (int column = 0; column < matrix.size(); ++column) {
      const int diagonal = matrix.column_starts[column];
      Lanes below = Lanes::Zero();
      for (int entry = diagonal + 1; entry < matrix.column_starts[column + 1]; ++entry) {
        below += matrix.values[entry] * vectors[matrix.rows[entry]];
      }
      total += vectors[column] * (2 * below + matrix.values[diagonal] * vectors[column]);
    }
    forms.insert(forms.end(), total.data(), total.data() + lanes);
  }
  return forms;
}

}  // namespace tiaojia::ratings
