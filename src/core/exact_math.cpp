#include "core/exact_math.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numbers>

namespace helio::exact {
namespace {

constexpr double kNotANumber = std::numeric_limits<double>::quiet_NaN();
constexpr double kInfinity = std::numeric_limits<double>::infinity();

/// 1 / first!, 1 / (first + step)!, ...
template <size_t kTerms>
constexpr std::array<double, kTerms> inverseFactorials(int first, int step) {
  std::array<double, kTerms> terms{};
  double factorial = 1;
  int n = 0;
  for (double& term : terms) {
    while (n < first) factorial *= ++n;
    term = 1 / factorial;
    first += step;
  }
  return terms;
}

constexpr auto kSineSeries = inverseFactorials<8>(1, 2);
constexpr auto kCosineSeries = inverseFactorials<9>(0, 2);
constexpr auto kExponentialSeries = inverseFactorials<14>(0, 1);

/// 1, 1/3, 1/5, ...: the series of atanh(x) / x in x^2.
constexpr auto kOddSeries = [] {
  std::array<double, 11> terms{};
  for (size_t i = 0; i < terms.size(); ++i) terms[i] = 1 / static_cast<double>(2 * i + 1);
  return terms;
}();

template <size_t kTerms>
double polynomial(const std::array<double, kTerms>& coefficients, double x) {
  double sum = coefficients[kTerms - 1];
  for (size_t i = kTerms - 1; i-- > 0;) sum = sum * x + coefficients[i];
  return sum;
}

}  // namespace

SinCos sinCosDegrees(double degrees) {
  if (!std::isfinite(degrees)) return {kNotANumber, kNotANumber};
  if (std::abs(degrees) > 1e6) degrees = std::fmod(degrees, 360);
  const int quarters = static_cast<int>(degrees * (1.0 / 90) + std::copysign(0.5, degrees));
  const double x = (degrees - 90.0 * quarters) * (kPi / 180);
  const double sine = x * polynomial(kSineSeries, -x * x);
  const double cosine = polynomial(kCosineSeries, -x * x);
  // Subtracting from 0 negates without making a negative zero.
  switch (quarters & 3) {
    case 0: return {sine, cosine};
    case 1: return {cosine, 0 - sine};
    case 2: return {0 - sine, -cosine};
    default: return {-cosine, sine};
  }
}

SinCos sinCos(double radians) { return sinCosDegrees(radians * kDegreesPerRadian); }

double tan(double radians) {
  const auto [sine, cosine] = sinCos(radians);
  return sine / cosine;
}

double exp2(double x) {
  if (std::isnan(x)) return x;
  x = std::clamp(x, -1100.0, 1100.0);
  const double whole = std::floor(x + 0.5);
  return std::ldexp(polynomial(kExponentialSeries, (x - whole) * std::numbers::ln2),
                    static_cast<int>(whole));
}

double log2(double x) {
  if (!(x > 0)) return x == 0 ? -kInfinity : kNotANumber;
  if (x == kInfinity) return x;
  int exponent = 0;
  double mantissa = std::frexp(x, &exponent);
  if (mantissa < std::numbers::sqrt2 / 2) {
    mantissa *= 2;
    --exponent;
  }
  // ln(m) = 2 atanh((m - 1) / (m + 1)).
  const double t = (mantissa - 1) / (mantissa + 1);
  return exponent + 2 * std::numbers::log2e * t * polynomial(kOddSeries, t * t);
}

double pow(double base, double exponent) {
  return exponent == 0 || base == 1 ? 1 : exp2(exponent * log2(base));
}

}  // namespace helio::exact
