#include "config/support_reading.h"

TestSuite(csv, .timeout = 300);

static const char TABLE[] = "{Rail gun: {dice: 4d6, ap: 1.5}, Knife: {dice: 1d4+1}}";

Test(csv, every_way_of_saving_gives_the_same_table) {
    static const char *const FILES[] = {
        "name,dice,ap\nRail gun,4d6,1.5\nKnife,1d4+1,\n",
        "\ufeffname,dice,ap\r\nRail gun,4d6,1.5\r\nKnife,1d4+1",
        "name;dice;ap\nRail gun;4d6;1,5\nKnife;1d4+1;\n",
        "sep=;\nname;dice;ap\nRail gun;4d6;1.5\nKnife;1d4+1;\n",
        "name\tdice\tap\nRail gun\t4d6\t1,5\nKnife\t1d4+1\t\n",
        "name|dice|ap\nRail gun|4d6|1.5\nKnife|1d4+1|\n",
        "\"name\",\"dice\",\"ap\"\n\"Rail\ngun\",\"4d6\",\"1,5\"\n\"Knife\",\"1d4+1\",\"\"\n",
        "name , dice , ap\n Rail  gun , \"4d6\" , 1.5 \nKnife, 1d4+1, \n",
        "Weapons, dice\nDice;;\nSaved;2024-01-02;\n;;\nname;dice;ap\nRail gun;4d6;1,5\nKnife;1d4+1;\n",
        "\"Best\" 6\" guns\nname,dice,ap\nRail gun,4d6,1.5\nKnife,1d4+1\n",
        ",,,,,\n,name,,dice,ap,\n,,,,,\n,Rail gun,,4d6,1.5,\n\n,Knife,,1d4+1,,\n,,,,,\n",
        "```csv\nname,dice,ap\nRail gun,4d6,1.5\nKnife,1d4+1,\n```\n",
        "#,Weapon,dice,# Notes,ap\n1,Rail gun,4d6,3/4/2026,1.5\n2,Knife,1d4+1,sharp,\n",
        "dice,ap,Name\n4d6,1.5,Rail gun\n1d4+1,,Knife\n",
        "Weapon,dice,ap\nRail gun,4d6,1.5\nKnife,1d4+1,\n",
        ",dice,ap\nRail gun,4d6,1.5\nKnife,1d4+1,\n",
        ",name,dice,ap\n0,Rail gun,4d6,1.5\n1,Knife,1d4+1,\n",
        "name,dice,ap\nRail gun,=\"4d6\",1.5\n# Old gun,2d6,1\nname,dice,ap\nKnife,'1d4+1,\n#end\n",
    };
    for (size_t i = 0; i < COUNT_OF(FILES); i++) assert_trees(read_as_csv, READINGS({FILES[i], TABLE}));
}

Test(csv, quotes_and_headings_as_typed) {
    assert_trees(read_as_csv,
                 READINGS({"NAME,Hit Chance\n\"a, \"\"b\"\"\",75 %\nnone,\n",
                           "{a, \"b\": {Hit Chance: 75%}, none: {}}"},
                          {"name;dice\na;min(1,5)", "{a: {dice: min(1,5)}}"}, {"name,dice\n", "{}"}));
}

Test(csv, separators_in_numbers_follow_the_file) {
    assert_trees(
        read_as_csv,
        READINGS(
            {"name,ap\na,\"1,500\"\nb,1.500", "{a: {ap: 1500}, b: {ap: 1.500}}"},
            {"name;ap\na;1.500\nb;-0,5\nc;1,500", "{a: {ap: 1500}, b: {ap: -0.5}, c: {ap: 1.500}}"},
            {"name;ap\na;1,500\nb;0.5", "{a: {ap: 1500}, b: {ap: 0.5}}"},
            {"name;ap\na;1.234,5\nb;1 500\nc;2,5E+03", "{a: {ap: 1234.5}, b: {ap: 1500}, c: {ap: 2.5E+03}}"},
            {"name;ap\na;1,125", "{a: {ap: 1.125}}"}, {"name\tap\na\t20,000", "{a: {ap: 20000}}"},
            {"name;ap\na;12,5 %", "{a: {ap: 12.5%}}"}));
    assert_refusals(
        read_as_csv,
        READINGS({"name;ap\na;1.500", "2:3: '1.500' could have a decimal mark or a thousands separator"},
                 {"name;ap\na;20,000", "2:3: '20,000' could have"},
                 {"name\tap\na\t1,125", "2:3: '1,125' could"},
                 {"name;ap\na;0.5\nb;0,5\nc;1,125", "4:3: '1,125' could"},
                 {"name,ap,dice\na,1,000", "2:3: the comma cuts '1,000' into two cells"},
                 {"name,ap\na,0,5", "2:5: '5' is in a column with no heading"}));
}

Test(csv, values_that_a_spreadsheet_has_spoilt) {
    assert_refusals(read_as_csv,
                    READINGS({"name,ap\na,02-Jan",
                              "2:3: '02-Jan' looks like a date or a time; if a spreadsheet changed it"},
                             {"name,ap\na,1/2/2026", "2:3: '1/2/2026' looks like a date"},
                             {"name;ap\na;01.05.2026", "2:3: '01.05.2026' looks like a date"},
                             {"name;ap\na;01. Mai", "2:3: '01. Mai' looks like a date"},
                             {"name,ap\na,#NAME?", "2:3: '#NAME?' is a spreadsheet's error"},
                             {"name,ap\na,N/A", "2:3: 'N/A' is not a value; leave the cell empty"},
                             {"name,ap\na,(45)", "2:3: '(45)' may be a negative number"},
                             {"name,dice\na,\u201c2d6\u201d", "2:3: these are curly quotes"}));
}

Test(csv, mistakes_name_their_line) {
    assert_refusals(
        read_as_csv,
        READINGS({"Title\nname,dice,sorce\na,1d6,x", "2:11: unknown column 'sorce'; did you mean 'source'?"},
                 {"Title\nweapon;dcie\na;1d6", "2:8: unknown column 'dcie'; did you mean 'dice'?"},
                 {"name,dice,Dice\n", "1:11: there are two columns 'Dice'"},
                 {"name,dice\nBig Gun,1d6\n\nbig_gun,2d6", "4:1: repeated name 'big_gun': line 2 already"},
                 {"name,ap\na,1\nb,2\nTotal,3", "4:1: this looks like a row of totals"},
                 {"name,dice\n,1d6", "2:2: this row has no name"}, {"", "1:1: there is no header row"},
                 {"a,1d6\nb,2d6", "1:1: the header row is missing"},
                 {"dice,ap\n1d6,2", "1:1: no column holds the entries' names"},
                 {"axe,1d6\nname,dice\nsword,2d6", "1:1: this looks like an entry, but the header is below"},
                 {"name,dice\na,1d6\n\nEnd of list", "4:1: this row has no values"},
                 {"name,dice\n\"a,1d6\nb,2d6", "2:1: this quote is never closed"},
                 {"name,dice\n\"a,1d6\n\"b\",2d6", "2:1: this quote is never closed"}));
}

Test(csv, limits) {
    Text text = {0};
    text_add(&text, "name,ap\n");
    for (int i = 0; i < MAX_KEYS; i++) text_printf(&text, "w%d,1\n", i);
    assert_contains(read_as_csv(text.data), "w9999: {ap: 1}}");
    text_add(&text, "last,1\n");
    assert_contains(read_as_csv(text.data), "f:10002:1: the table has more than the limit of 10,000 rows");
    text_free(&text);
    assert_contains(read_as_csv(test_printf("name,ap%s", repeated(",#", 255))), "limit of 256 columns");
    assert_contains(read_as_csv(repeated("1,", MAX_VALUES + 1)), "more than the limit of 500,000 cells");
}
