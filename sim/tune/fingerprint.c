#include "tune/fingerprint.h"

#include "base/text.h"
#include "emit/shapes.h"

#include <xxhash.h>

static void add_structs(Text *bytes, const Shape *shape, const char *items, size_t count, size_t foes);

static void add_list(Text *bytes, const ShapeField *field, const char *owner, size_t foes) {
    const char *items = *(const char *const *)(owner + field->offset);
    size_t count = items ? (size_t) * (const int32_t *)(owner + field->count_offset) : 0;
    if (field->slot == SLOT_ATTACKS) count *= foes;
    text_add_bytes(bytes, &count, sizeof count);
    add_structs(bytes, field->shape, items, count, foes);
}

static void add_field(Text *bytes, const ShapeField *field, const char *owner, size_t foes) {
    const char *at = owner + field->offset;
    switch (field->slot) {
    case SLOT_TEXT: break;
    case SLOT_BOOL: text_add_bytes(bytes, at, sizeof(bool)); break;
    case SLOT_ENUM:
    case SLOT_INT32: text_add_bytes(bytes, at, sizeof(int32_t)); break;
    case SLOT_INT64:
    case SLOT_DOUBLE: text_add_bytes(bytes, at, sizeof(int64_t)); break;
    case SLOT_RATIO: text_add_bytes(bytes, at, sizeof(kt_ratio)); break;
    case SLOT_STRUCT: add_structs(bytes, field->shape, at, 1, foes); break;
    case SLOT_TERMS:
        add_structs(bytes, field->shape, at, (size_t)((const kt_dice *)owner)->term_count, foes);
        break;
    case SLOT_SIDES:
        for (int side = 0; side < 2; side++) {
            const kt_side *sides = (const kt_side *)at;
            add_structs(bytes, field->shape, (const char *)&sides[side], 1,
                        (size_t)sides[!side].member_count);
        }
        break;
    case SLOT_LIST:
    case SLOT_ATTACKS: add_list(bytes, field, owner, foes); break;
    }
}

static void add_structs(Text *bytes, const Shape *shape, const char *items, size_t count, size_t foes) {
    for (size_t i = 0; i < count; i++)
        for (const ShapeField *field = shape->fields; field->name; field++)
            add_field(bytes, field, items + i * shape->size, foes);
}

Key cell_fingerprint(const Cell *cell) {
    Text bytes = {0};
    text_add_bytes(&bytes, &cell->seed, sizeof cell->seed);
    add_structs(&bytes, &SHAPE_MATCHUP, (const char *)&cell->matchup, 1, 0);
    XXH128_hash_t hash = XXH3_128bits(bytes.data, bytes.length);
    text_free(&bytes);
    return (Key){hash.low64, hash.high64};
}
