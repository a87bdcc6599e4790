#include "store/workbook.h"

#include "sheet/workbook/archive.h"

#include <stdio.h>
#include <string.h>

#define XML_HEAD "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n"
#define SCHEMAS "http://schemas.openxmlformats.org/"
#define LINK_KINDS SCHEMAS "officeDocument/2006/relationships"
#define LINKS_HEAD XML_HEAD "<Relationships xmlns=\"" SCHEMAS "package/2006/relationships\">"
#define SHEET_TYPES "application/vnd.openxmlformats-officedocument.spreadsheetml."

enum { ROWS_A_SHEET = 1 << 20, MOST_GIB = 2 };

/* The archive's comment, which is the last thing in the file. */
static const char SIGNATURE[] = "Exported by Killtime";

/* The header stays in view, and columns are wide enough for their names. */
static const char SHEET_HEAD[] = XML_HEAD
    "<worksheet xmlns=\"" SCHEMAS "spreadsheetml/2006/main\"><sheetViews><sheetView workbookViewId=\"0\">"
    "<pane ySplit=\"1\" topLeftCell=\"A2\" activePane=\"bottomLeft\" "
    "state=\"frozen\"/></sheetView></sheetViews>"
    "<sheetFormatPr defaultColWidth=\"22\" defaultRowHeight=\"15\"/><sheetData>\n";
static const char SHEET_END[] = "</sheetData></worksheet>";

typedef struct {
    MemoryFile file;
    zipFile archive;
    Text sheets, links, types; /* the XML that lists the sheets so far, in each of three parts */
    int sheet_count;

    const char *table;
    int table_sheets; /* a table that is longer than a sheet goes on in the next */
    Text header;
    size_t rows; /* in the open sheet */
} Writer;

static bool write_xml(Writer *writer, const char *xml, size_t length) {
    return zipWriteInFileInZip(writer->archive, xml, (unsigned)length) == ZIP_OK;
}

static bool end_sheet(Writer *writer) {
    return !writer->sheet_count || write_xml(writer, SHEET_END, strlen(SHEET_END));
}

static bool begin_sheet(Writer *writer) {
    if (!end_sheet(writer)) return false;
    int number = ++writer->sheet_count;
    char part[sizeof "xl/worksheets/sheet2147483647.xml" + 1];
    snprintf(part, sizeof part, "xl/worksheets/sheet%d.xml", number);
    text_printf(&writer->sheets, "<sheet name=\"%s", writer->table);
    if (++writer->table_sheets > 1) text_printf(&writer->sheets, " %d", writer->table_sheets);
    text_printf(&writer->sheets, "\" sheetId=\"%d\" r:id=\"rId%d\"/>", number, number);
    text_printf(&writer->links,
                "<Relationship Id=\"rId%d\" Type=\"" LINK_KINDS "/worksheet\" Target=\"%s\"/>", number,
                part + strlen("xl/"));
    text_printf(&writer->types, "<Override PartName=\"/%s\" ContentType=\"" SHEET_TYPES "worksheet+xml\"/>",
                part);
    writer->rows = 1;
    return archive_add_part(writer->archive, part, SHEET_HEAD, strlen(SHEET_HEAD)) &&
           write_xml(writer, writer->header.data, writer->header.length);
}

static bool fail_to_pack(Error *error) { return error_failed(error, "cannot pack the workbook"); }

static bool take_rows(void *context, const Text *piece, Error *error) {
    Writer *writer = context;
    bool is_written = true;
    for (const char *row = text_string(piece); is_written && *row;) {
        size_t length = strcspn(row, "\n") + 1;
        if (!writer->header.length) {
            text_add_bytes(&writer->header, row, length);
            is_written = begin_sheet(writer);
        } else {
            is_written =
                (writer->rows < ROWS_A_SHEET || begin_sheet(writer)) && write_xml(writer, row, length);
            writer->rows++;
        }
        row += length;
    }
    if (writer->file.bytes->length >> 30 >= MOST_GIB)
        return error_input(
            error, "the workbook would pass %d GiB; choose one table with --table, or export CSV", MOST_GIB);
    return is_written || fail_to_pack(error);
}

static bool add_listing(Writer *writer, const char *part, const char *head, const Text *items,
                        const char *end) {
    return archive_add_part(writer->archive, part, head, strlen(head)) &&
           write_xml(writer, text_string(items), items->length) && write_xml(writer, end, strlen(end));
}

static bool add_listings(Writer *writer) {
    return add_listing(writer, "xl/workbook.xml",
                       XML_HEAD "<workbook xmlns=\"" SCHEMAS "spreadsheetml/2006/main\" xmlns:r=\"" LINK_KINDS
                                "\"><bookViews><workbookView/></bookViews><sheets>",
                       &writer->sheets, "</sheets></workbook>") &&
           add_listing(writer, "xl/_rels/workbook.xml.rels", LINKS_HEAD, &writer->links,
                       "</Relationships>") &&
           add_listing(writer, "_rels/.rels", LINKS_HEAD, &(Text){0},
                       "<Relationship Id=\"rId1\" Type=\"" LINK_KINDS
                       "/officeDocument\" Target=\"xl/workbook.xml\"/></Relationships>") &&
           add_listing(writer, "[Content_Types].xml",
                       XML_HEAD "<Types xmlns=\"" SCHEMAS
                                "package/2006/content-types\"><Default Extension=\"rels\" "
                                "ContentType=\"application/vnd.openxmlformats-package.relationships+xml\"/>"
                                "<Default Extension=\"xml\" ContentType=\"application/xml\"/>"
                                "<Override PartName=\"/xl/workbook.xml\" ContentType=\"" SHEET_TYPES
                                "sheet.main+xml\"/>",
                       &writer->types, "</Types>");
}

static void begin_table(Writer *writer, const char *name) {
    writer->table = name;
    writer->table_sheets = 0;
    text_clear(&writer->header);
}

static bool finish(Writer *writer, bool is_written, Error *error) {
    if (is_written && !(end_sheet(writer) && add_listings(writer))) is_written = fail_to_pack(error);
    if (zipClose(writer->archive, SIGNATURE) != ZIP_OK && is_written) is_written = fail_to_pack(error);
    text_free(&writer->sheets);
    text_free(&writer->links);
    text_free(&writer->types);
    text_free(&writer->header);
    return is_written;
}

bool workbook_export(Results *results, Table only, Text *bytes, uint64_t *pending, Error *error) {
    Writer writer = {.file.bytes = bytes};
    writer.archive = archive_create(&writer.file);
    if (!writer.archive) return fail_to_pack(error);
    Arena arena = {0};
    const char *name = TABLE_CHOICES;
    bool is_written = true;
    for (Table table = 0; is_written && table < TABLE_COUNT; table++) {
        size_t length = strcspn(name, "|");
        begin_table(&writer, arena_text(&arena, name, length));
        name += length + 1;
        bool is_there =
            table_is_kept(results_header(results), table) && !(table == TABLE_EQUILIBRIUM && *pending);
        if (only == TABLE_COUNT ? is_there : table == only)
            is_written = table_export(results, table, TABLE_AS_XLSX, take_rows, &writer, pending, error);
    }
    is_written = finish(&writer, is_written, error);
    arena_free(&arena);
    return is_written;
}

bool workbook_export_plain(const PlainTable *tables, size_t count, Text *bytes, Error *error) {
    Writer writer = {.file.bytes = bytes};
    writer.archive = archive_create(&writer.file);
    if (!writer.archive) return fail_to_pack(error);
    bool is_written = true;
    for (size_t i = 0; is_written && i < count; i++) {
        Text rows = {0};
        begin_table(&writer, tables[i].name);
        plain_table_write(&tables[i], TABLE_AS_XLSX, &rows);
        is_written = take_rows(&writer, &rows, error);
        text_free(&rows);
    }
    return finish(&writer, is_written, error);
}

bool workbook_is_an_export(const char *path) {
    char end[sizeof SIGNATURE] = {0};
    FILE *file = fopen(path, "rb");
    if (!file) return false;
    bool is_read =
        fseek(file, -(long)strlen(SIGNATURE), SEEK_END) == 0 && fread(end, strlen(SIGNATURE), 1, file) == 1;
    fclose(file);
    return is_read && strcmp(end, SIGNATURE) == 0;
}
