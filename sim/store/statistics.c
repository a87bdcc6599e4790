#include "store/statistics.h"

#include "base/memory.h"

#include <math.h>

/* An exact cell's chances are rounded sums, so that a true half may come out just under 0.5. */
static const double ROUNDING_SLACK = 1e-11;

Interval wilson_interval(double share, double trials, double z) {
    if (trials <= 0) return (Interval){share, share};
    double weight = z * z / trials;
    double centre = (share + weight / 2) / (1 + weight);
    double half = sqrt(weight * (share * (1 - share) + weight / 4)) / (1 + weight);
    return (Interval){share <= 0 ? 0 : centre - half, share >= 1 ? 1 : centre + half};
}

/* The 97.5th percentile of Student's t: tabulated while its expansion in 1/freedom is off by over 10^-5. */
static double student_95(double freedom) {
    static const double FEW[] = {12.706204736, 4.302652730, 3.182446305, 2.776445105, 2.570581836,
                                 2.446911851,  2.364624252, 2.306004135, 2.262157163, 2.228138852};
    const size_t tabulated = COUNT_OF(FEW);
    if (freedom < (double)tabulated + 1) return FEW[(size_t)freedom - 1];
    double square = Z_95 * Z_95;
    double first = (square + 1) / 4;
    double second = ((5 * square + 16) * square + 3) / 96;
    double third = (((3 * square + 19) * square + 17) * square - 15) / 384;
    double fourth = ((((79 * square + 776) * square + 1482) * square - 1920) * square - 945) / 92160;
    return Z_95 * (1 + (first + (second + (third + fourth / freedom) / freedom) / freedom) / freedom);
}

double mean_half_width(double sd, double count) {
    return count >= 2 ? student_95(count - 1) * sd / sqrt(count) : NAN;
}

static size_t bin_reaching(const Histogram *histogram, double wanted) {
    double reached = 0;
    for (size_t bin = 0; bin < histogram->bin_count; bin++) {
        reached += histogram->counts[bin];
        if (reached >= wanted && reached > 0) return bin;
    }
    return histogram->bin_count;
}

size_t histogram_percentile(const Histogram *histogram, double share) {
    /* Never so much slack that it stands for a whole trial. */
    double slack = fmin(ROUNDING_SLACK * histogram->total, 0.02);
    return bin_reaching(histogram, share * histogram->total - slack);
}

BinRange histogram_percentile_interval(const Histogram *histogram, double share, double z) {
    double centre = share * histogram->total, reach = z * sqrt(centre * (1 - share));
    double low_rank = floor(centre - reach), high_rank = ceil(centre + reach) + 1;
    return (BinRange){low_rank < 1 ? 0 : bin_reaching(histogram, low_rank),
                      bin_reaching(histogram, high_rank)};
}

double z_for_comparisons(double count) {
    double wanted = 0.05 / fmax(count, 1), low = 1, high = 12;
    while (high - low > 1e-12) {
        double middle = (low + high) / 2;
        *(erfc(middle / sqrt(2)) > wanted ? &low : &high) = middle;
    }
    return high;
}

/* Student's t for the same tail as z. Unlike an expansion, this form holds far out in the tail. */
static double student_for(double z, double freedom) {
    if (isinf(freedom)) return z;
    return sqrt(freedom * expm1(z * z * (freedom - 1.5) / ((freedom - 1) * (freedom - 1))));
}

/* Both samples are given the wider spread, since the other may have met none of some rare outcome. The term
 * in `step` stands for outcomes that neither has met. */
double noise_between(const Sample *a, const Sample *b, double z) {
    enum { LEAST_COUNT = 10 };
    const double exact_slack = 1e-9;
    if (!(a->count >= LEAST_COUNT && b->count >= LEAST_COUNT)) return INFINITY;
    double fewer = fmin(a->count, b->count), spread = fmax(a->spread, b->spread),
           step = fmax(a->step, b->step);
    double variance = spread * spread + z * z * step * step / fewer;
    return student_for(z, fewer - 1) * sqrt(variance * (1 / a->count + 1 / b->count)) +
           exact_slack * fmax(step, fmax(fabs(a->mean), fabs(b->mean)));
}
