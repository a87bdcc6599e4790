#pragma once

/* The last is the rows of a workbook's sheet, one a line: store/workbook.h makes a file of them. */
typedef enum { TABLE_AS_CSV, TABLE_AS_JSON, TABLE_AS_XLSX } TableFormat;
#define TABLE_FORMAT_CHOICES "csv|json|xlsx"
