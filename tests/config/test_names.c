#include "base/names.h"
#include "config/characters.h"
#include "support/program.h"

#include <locale.h>
#include <wctype.h>

TestSuite(letter_case, .timeout = 300);

Test(letter_case, accented_greek_and_cyrillic_names_match) {
    cr_assert(name_equal("\u00c9P\u00c9E \u0141uk", "\u00e9p\u00e9e_\u0142uk"));
    cr_assert(name_equal("\u0420\u0443\u0436\u044c\u0401", "\u0440\u0443\u0436\u044c\u0451"));
    cr_assert_str_eq(name_canonical(test_arena(), "\u03a4\u038c\u039e\u039f \xC3"),
                     "\u03c4\u03cc\u03be\u03bf_\xC3");
    cr_assert(!name_equal("\u00e9p\u00e9e", "epee") && !name_equal("\u00d7", "\u00f7"));
}

Test(letter_case, whatever_is_folded_agrees_with_the_c_library) {
    cr_assert(setlocale(LC_CTYPE, "C.UTF-8"));
    for (int32_t character = 0x80; character < 0x1000; character++) {
        Text text = {0};
        character_write(&text, character);
        const char *canonical = name_canonical(test_arena(), text.data);
        int32_t folded = character_read(&canonical, canonical + text.length);
        bool must_fold =
            (character < 0x17F && character != 0x130) || (character >= 0x400 && character < 0x460);
        if (must_fold || folded != character)
            cr_assert_eq(folded, (int32_t)towlower((wint_t)character), "U+%04X", (unsigned)character);
        text_free(&text);
    }
}
