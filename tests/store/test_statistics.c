#include "store/statistics.h"

#include <criterion/criterion.h>
#include <math.h>

TestSuite(statistics, .timeout = 300);

/* The roots of (p - share)^2 = z^2 p (1 - p) / trials. */
Test(statistics, wilson_intervals_solve_their_equation) {
    Interval interval = wilson_interval(0.5, 100, Z_95);
    cr_assert_float_eq(interval.lo, 0.403832, 1e-6);
    cr_assert_float_eq(interval.hi, 0.596168, 1e-6);
    interval = wilson_interval(0, 96, 2);
    cr_assert(interval.lo == 0);
    cr_assert_float_eq(interval.hi, 0.04, 1e-15);
    interval = wilson_interval(1, 96, 2);
    cr_assert_float_eq(interval.lo, 0.96, 1e-15);
    cr_assert(interval.hi == 1);
    interval = wilson_interval(0.3, 0, Z_95);
    cr_assert(interval.lo == 0.3 && interval.hi == 0.3);
}

/* Simpson's rule over Student's density. */
static double student_chance_within(double reach, double freedom) {
    enum { STEPS = 2000 };
    double sum = 0, step = reach / STEPS;
    for (int i = 0; i <= STEPS; i++)
        sum +=
            (i % STEPS == 0 ? 1 : 2 + 2 * (i % 2)) * pow(1 + pow(i * step, 2) / freedom, -(freedom + 1) / 2);
    return 2 * sum * step / 3 * exp(lgamma((freedom + 1) / 2) - lgamma(freedom / 2)) / sqrt(freedom * M_PI);
}

Test(statistics, the_interval_of_a_mean_holds_95_percent_of_students_distribution) {
    for (int count = 2; count < 100000; count += count < 20 ? 1 : count)
        cr_assert_float_eq(student_chance_within(mean_half_width(sqrt(count), count), count - 1), 0.95, 1e-6,
                           "%d", count);
    cr_assert(isnan(mean_half_width(1, 1)));
    cr_assert_float_eq(mean_half_width(0x1p35, 0x1p70), 1.959964, 1e-6);
}

Test(statistics, a_percentile_is_the_first_bin_that_reaches_its_share_of_all_trials) {
    Histogram sampled = {(const double[]){0, 1, 9, 8}, 4, 20};
    cr_assert_eq(histogram_percentile(&sampled, 0.05), 1);
    cr_assert_eq(histogram_percentile(&sampled, 0.5), 2);
    cr_assert_eq(histogram_percentile(&sampled, 0.95), 4);
    Histogram one_short = {(const double[]){5e13 - 1, 5e13 + 1}, 2, 1e14};
    cr_assert_eq(histogram_percentile(&one_short, 0.5), 1);
    Histogram rounded = {(const double[]){0.49999999999999989, 0.5}, 2, 1};
    cr_assert_eq(histogram_percentile(&rounded, 0.5), 0);
    Histogram truly_under = {(const double[]){0.4999999, 0.5}, 2, 1};
    cr_assert_eq(histogram_percentile(&truly_under, 0.5), 1);
}

/* The median of 100 lies between the 40th and 61st values, as in the binomial tables. */
Test(statistics, a_percentiles_interval_is_a_pair_of_order_statistics) {
    double ones[100];
    for (size_t i = 0; i < 100; i++) ones[i] = 1;
    BinRange range = histogram_percentile_interval(&(Histogram){ones, 100, 100}, 0.5, Z_95);
    cr_assert(range.lo == 39 && range.hi == 60);
    range = histogram_percentile_interval(&(Histogram){ones, 55, 100}, 0.5, Z_95);
    cr_assert(range.lo == 39 && range.hi == 55);
    range = histogram_percentile_interval(&(Histogram){(const double[]){0, 0, 10}, 3, 10}, 0.05, Z_95);
    cr_assert(range.lo == 0 && range.hi == 2);
}
