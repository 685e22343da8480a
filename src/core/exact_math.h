// Elementary functions that give the same bits on every CPU and C library, to about 1e-14.
// `std::sqrt`, `floor`, `fmod`, `ldexp` and their like are exact already, and need no twin here.
#pragma once

namespace helio::exact {

inline constexpr double kPi = 3.14159265358979323846;
inline constexpr double kDegreesPerRadian = 180 / kPi;

struct SinCos {
  double sin = 0, cos = 1;
};

/// Exact at multiples of 90 degrees.
SinCos sinCosDegrees(double degrees);
SinCos sinCos(double radians);
inline double sin(double radians) { return sinCos(radians).sin; }
inline double cos(double radians) { return sinCos(radians).cos; }
double tan(double radians);

/// Both are exact at powers of two.
double exp2(double x);
double log2(double x);
/// For `base >= 0`. Any base to the power 0 is 1.
double pow(double base, double exponent);

}  // namespace helio::exact
