/* Arithmetic on Numbers. An exact num is never INT64_MIN, so negation is safe. */
#include "config/number.h"

#include "config/power.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

__extension__ typedef __int128 Wide;
__extension__ typedef unsigned __int128 UnsignedWide;

enum { MOST_DECIMALS = 18 };

static Number inexact(double value) { return (Number){.real = value}; }

static uint64_t narrow_common_divisor(uint64_t a, uint64_t b) {
    while (b) {
        uint64_t rest = a % b;
        a = b, b = rest;
    }
    return a;
}

static UnsignedWide common_divisor(UnsignedWide a, UnsignedWide b) {
    while (b && (a | b) > UINT64_MAX) {
        UnsignedWide rest = a % b;
        a = b, b = rest;
    }
    return b ? narrow_common_divisor((uint64_t)a, (uint64_t)b) : a;
}

static Number reduce_wide(Wide num, Wide den) {
    if (den == 0) return inexact(NAN);
    if (den < 0) num = -num, den = -den;
    if (den > 1) {
        Wide divisor = (Wide)common_divisor((UnsignedWide)(num < 0 ? -num : num), (UnsignedWide)den);
        if (divisor > 1) num /= divisor, den /= divisor;
    }
    if (num > INT64_MAX || num < -INT64_MAX || den > INT64_MAX) return inexact((double)num / (double)den);
    return (Number){(int64_t)num, (int64_t)den};
}

/* Most results are whole, or small enough for the processor's own division. */
static inline Number reduce(Wide num, Wide den) {
    if (num > INT64_MAX || num < -INT64_MAX || den < 1 || den > INT64_MAX) return reduce_wide(num, den);
    Number number = {(int64_t)num, (int64_t)den};
    if (number.den == 1) return number;
    int64_t divisor = (int64_t)narrow_common_divisor((uint64_t)imaxabs(number.num), (uint64_t)number.den);
    return divisor > 1 ? (Number){number.num / divisor, number.den / divisor} : number;
}

Number number_from_int(int64_t value) { return reduce(value, 1); }

Number number_from_ratio(int64_t num, int64_t den) { return reduce(num, den); }

Number number_from_double(double value) {
    return fabs(value) <= 0x1p53 && value == floor(value) ? (Number){(int64_t)value, 1} : inexact(value);
}

bool number_is_exact(Number a) { return a.den > 0; }

bool number_is_finite(Number a) { return number_is_exact(a) || isfinite(a.real); }

bool number_is_zero(Number a) { return number_is_exact(a) ? a.num == 0 : a.real == 0; }

bool number_is_whole(Number a) {
    return number_is_exact(a) ? a.den == 1 : isfinite(a.real) && a.real == floor(a.real);
}

bool number_to_int(Number a, int64_t *value) {
    if (!number_is_whole(a) || (!number_is_exact(a) && fabs(a.real) >= 0x1p63)) return false;
    *value = number_is_exact(a) ? a.num : (int64_t)a.real;
    return true;
}

double number_to_double(Number a) { return number_is_exact(a) ? (double)a.num / (double)a.den : a.real; }

static bool both_exact(Number a, Number b) { return number_is_exact(a) && number_is_exact(b); }

Number number_add(Number a, Number b) {
    if (!both_exact(a, b)) return number_from_double(number_to_double(a) + number_to_double(b));
    return reduce((Wide)a.num * b.den + (Wide)b.num * a.den, (Wide)a.den * b.den);
}

Number number_negate(Number a) { return number_is_exact(a) ? (Number){-a.num, a.den} : inexact(-a.real); }

Number number_abs(Number a) { return number_to_double(a) < 0 ? number_negate(a) : a; }

Number number_subtract(Number a, Number b) { return number_add(a, number_negate(b)); }

Number number_multiply(Number a, Number b) {
    if (!both_exact(a, b)) return number_from_double(number_to_double(a) * number_to_double(b));
    return reduce((Wide)a.num * b.num, (Wide)a.den * b.den);
}

Number number_divide(Number a, Number b) {
    if (number_is_zero(b)) return inexact(NAN);
    if (!both_exact(a, b)) return number_from_double(number_to_double(a) / number_to_double(b));
    return reduce((Wide)a.num * b.den, (Wide)a.den * b.num);
}

Number number_pow(Number base, Number exponent) {
    int64_t num = 0, den = 0;
    if (both_exact(base, exponent) && exponent.den > 1 && base.num >= 0 &&
        power_whole_root(base.num, exponent.den, &num) && power_whole_root(base.den, exponent.den, &den)) {
        base = (Number){num, den};
        exponent.den = 1;
    }
    if (both_exact(base, exponent) && exponent.den == 1) {
        Number one = number_from_int(1), result = one;
        Number square = exponent.num < 0 ? number_divide(one, base) : base;
        for (int64_t left = imaxabs(exponent.num); left && number_is_exact(result); left >>= 1) {
            if (left & 1) result = number_is_exact(square) ? number_multiply(result, square) : square;
            if (number_is_exact(square)) square = number_multiply(square, square);
        }
        if (number_is_exact(result)) return result;
    }
    return number_from_double(power_of_doubles(number_to_double(base), number_to_double(exponent)));
}

static Number floor_of(Wide num, Wide den) { return reduce(num / den - (num % den < 0), 1); }

Number number_floor(Number a) {
    if (a.den == 1) return a;
    return number_is_exact(a) ? floor_of(a.num, a.den) : number_from_double(floor(a.real));
}

Number number_ceil(Number a) { return number_negate(number_floor(number_negate(a))); }

Number number_round(Number a) {
    if (number_is_exact(a)) return floor_of(2 * (Wide)a.num + a.den, 2 * (Wide)a.den);
    double below = floor(a.real);
    return number_from_double(a.real - below >= 0.5 ? below + 1 : below);
}

int number_compare(Number a, Number b) {
    if (both_exact(a, b)) {
        Wide left = (Wide)a.num * b.den, right = (Wide)b.num * a.den;
        return (left > right) - (left < right);
    }
    double left = number_to_double(a), right = number_to_double(b);
    return (left > right) - (left < right);
}

NumberText number_to_text(Number a) {
    if (!number_is_exact(a)) return number_exact(a.real);
    int decimals = 0;
    int64_t scale = 1;
    while (decimals < MOST_DECIMALS && scale % a.den) scale *= 10, decimals++;

    char text[2 * sizeof(NumberText)];
    int64_t size = imaxabs(a.num);
    if (a.den == 1) {
        snprintf(text, sizeof text, "%" PRId64, a.num);
    } else if (scale % a.den) {
        snprintf(text, sizeof text, "%" PRId64 "/%" PRId64, a.num, a.den);
    } else {
        snprintf(text, sizeof text, "%s%" PRId64 ".%0*" PRId64, a.num < 0 ? "-" : "", size / a.den, decimals,
                 size % a.den * (scale / a.den));
    }
    NumberText number = {{0}};
    size_t length = strlen(text);
    if (length >= sizeof number.text) return number_exact(number_to_double(a));
    memcpy(number.text, text, length);
    return number;
}
