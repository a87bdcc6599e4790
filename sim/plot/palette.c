/* The series are Okabe and Ito's colours with a darker yellow, and the parts Paul Tol's muted ones. The ramps
 * follow viridis and ColorBrewer's YlGnBu, YlOrRd and RdBu. */
#include "plot/palette.h"

#include "base/memory.h"

#include <math.h>

static double channel(Colour colour, int shift) { return (colour >> shift) & 0xFF; }

Colour colour_mix(Colour from, Colour to, double share) {
    Colour mixed = 0;
    for (int shift = 0; shift < 24; shift += 8)
        mixed |= (Colour)lround((1 - share) * channel(from, shift) + share * channel(to, shift)) << shift;
    return mixed;
}

Colour colour_legible_on(Colour background) {
    double luma =
        0.299 * channel(background, 16) + 0.587 * channel(background, 8) + 0.114 * channel(background, 0);
    return luma > 135 ? COLOUR_INK : COLOUR_PAPER;
}

Colour palette_series(size_t index) {
    static const Colour SERIES[PALETTE_SERIES] = {0x0072B2, 0xE69F00, 0x009E73, 0xD55E00,
                                                  0xCC79A7, 0x56B4E9, 0x30343A, 0x9C9426};
    return SERIES[index % PALETTE_SERIES];
}

Colour palette_part(size_t index) {
    static const Colour PARTS[] = {0x88CCEE, 0x332288, 0xDDCC77, 0xCC6677, 0x44AA99,
                                   0x882255, 0x999933, 0x117733, 0xAA4499};
    return colour_mix(PARTS[index % COUNT_OF(PARTS)], COLOUR_PAPER, index < COUNT_OF(PARTS) ? 0 : 0.55);
}

static Colour ramp(const Colour *stops, size_t count, double position) {
    double along = fmin(fmax(position, 0), 1) * (double)(count - 1);
    size_t stop = (size_t)fmin(along, (double)(count - 2));
    return colour_mix(stops[stop], stops[stop + 1], along - (double)stop);
}

Colour palette_ordered(double position) {
    static const Colour STOPS[] = {0x440154, 0x3B528B, 0x21918C, 0x5EC962, 0xE0B400};
    return ramp(STOPS, COUNT_OF(STOPS), position);
}

Colour palette_amount(double position) {
    static const Colour STOPS[] = {0xF7FCC4, 0xC7E9B4, 0x7FCDBB, 0x41B6C4, 0x1D91C0, 0x225EA8, 0x253494};
    return ramp(STOPS, COUNT_OF(STOPS), position);
}

Colour palette_harm(double position) {
    static const Colour STOPS[] = {0xFFE9A0, 0xFEB24C, 0xF4692E, 0xB10026};
    return ramp(STOPS, COUNT_OF(STOPS), position);
}

Colour palette_diverging(double position) {
    static const Colour STOPS[] = {0xB2182B, 0xD6604D, 0xF4A582, 0xFDDBC7, 0xF7F4EE,
                                   0xD1E5F0, 0x92C5DE, 0x4393C3, 0x2166AC};
    return ramp(STOPS, COUNT_OF(STOPS), position);
}
