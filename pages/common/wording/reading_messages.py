"""One sentence for each kind of note and refusal. Counts follow a colon, so that no plural is needed."""

from engine.reading import Cause, Remark
from pages.common.locale import N_

MESSAGES: dict[Remark | Cause, str] = {
    Remark.TITLE_SKIPPED: N_("Lines skipped above the table: {count}, starting with {texts}."),
    Remark.FOOTER_SKIPPED: N_(
        "Lines skipped below the table: {count}, starting with {texts} on line {line}."
    ),
    Remark.SUBHEADING_SKIPPED: N_("Line {line} is skipped as part of the header: {texts}."),
    Remark.HEADER_REPEATED: N_(
        "Rows skipped because they repeat the header: {count}, the first on line {line}."
    ),
    Remark.EMPTY_ROWS: N_("Empty rows skipped: {count}."),
    Remark.EMPTY_COLUMNS: N_("Empty columns skipped: {count}."),
    Remark.ROWS_UNPACKED: N_("Each row was packed into a single cell, so it is cut into columns at {texts}."),
    Remark.NO_HEADER: N_(
        "No header was found, so the first row is data and the columns are called V1, V2 and so on."
    ),
    Remark.NUMERIC_HEADER: N_("Line {line} is taken as the header, although it holds numbers."),
    Remark.ROW_NAMES: N_(
        "The header is one cell short, so the first column is taken as row names, as R writes them."
    ),
    Remark.UNNAMED_COLUMN: N_("Column {count} has no name, so it is called {column}."),
    Remark.RENAMED_COLUMN: N_("The name {texts} is repeated, so the later column is called {column}."),
    Remark.OTHER_SHEETS: N_("The workbook has {count} sheets; this is {texts}."),
    Remark.OTHER_TABLES: N_("Only the first table is read. Another starts on line {line}."),
    Remark.HEADER_JOINED: N_("The header has {count} rows, which are joined into one name for each column."),
    Remark.GROUP_HEADING_SKIPPED: N_("Line {line} names groups of columns, so it is skipped: {texts}."),
    Remark.FILLER_SKIPPED: N_("Lines of dashes or dots skipped: {count}, the first on line {line}."),
    Remark.INTERRUPTION_SKIPPED: N_(
        "Lines skipped between the rows: {count}, starting with {texts} on line {line}."
    ),
    Remark.MARKUP_LOST: N_(
        "A footnote's mark or other LaTeX that text cannot show is left out. Cells: {count}, such as {texts} "
        "on line {line}."
    ),
    Remark.C45_MARKS: N_(
        "As in C4.5's files, a full stop at the end of a row is dropped, and so is a comment after a bar."
    ),
    Remark.PRINTED_IN_PART: N_(
        "This printout shows only part of a table of {count} rows and {expected} columns. "
        "To use all of it, save it as a CSV file."
    ),
    Remark.ROLES_UNPLACED: N_(
        "Line {line} gives Orange's roles, but with spaces in place of tabs it is not clear for which "
        "columns. Check the target and the features."
    ),
    Remark.DECLARED_WEIGHTS: N_(
        "The file weighs its rows by {column}. That has no effect, unless you say that it counts the rows."
    ),
    Remark.ENCODING: N_(
        "The file is read in the encoding {name}, which gives {word}. If that looks wrong, choose another "
        "encoding."
    ),
    Remark.DECLARED_ASIDE: N_("The file says that these columns are not features: {texts}."),
    Remark.MERGED_CELLS: N_("Merged cells give their value to each of their rows: {texts}."),
    Remark.UNCOMPUTED: N_(
        "Formulas with no stored value are read as missing: {texts}. Open the workbook in a spreadsheet and "
        "save it again."
    ),
    Remark.HIDDEN_ROWS: N_("Hidden rows are read like the others: {count}, the first on line {line}."),
    Remark.HIDDEN_COLUMNS: N_("Hidden columns are read like the others: {texts}."),
    Remark.PERCENT_FORMAT: N_(
        "Percentages are read as fractions, so 25% is 0.25. Columns of the sheet: {texts}."
    ),
    Remark.IDENTIFIER_PASSED_OVER: N_("The target is {column}, and not {texts}: an identifier is no target."),
    Remark.CONSTANT_PASSED_OVER: N_(
        "The target is {column}, and not {texts}: a column that never varies leaves nothing to predict."
    ),
    Remark.MANY_CLASSES_PASSED_OVER: N_(
        "The target is {column}, and not {texts}: a target can have {expected} classes at most."
    ),
    Remark.TARGET_SUGGESTED: N_(
        "The target is {column}, as the last column. You may want another instead: {texts}."
    ),
    Remark.MARK_AS_DECIMAL: N_(
        "In {column}, {texts} is read as having decimals. If it means thousands, change the decimal mark."
    ),
    Remark.MARK_AS_THOUSANDS: N_(
        "In {column}, {texts} is read as thousands. If it has decimals, change the decimal mark."
    ),
    Remark.SIGNS_DROPPED: N_("In {column}, {texts} is dropped and the numbers stay as written."),
    Remark.INFINITE_AS_MISSING: N_(
        "Infinite values in {column} are read as missing: {count}, the first on line {line}."
    ),
    Remark.DIGITS_LOST: N_(
        "In {column}, {texts} on line {line} is too long to keep every digit. If it is a code, make the "
        "column a category."
    ),
    Remark.TEXT_AS_MISSING: N_(
        "Cells of {column} that are not numbers are read as missing: {count}, such as {texts} on line {line}."
    ),
    Remark.TEXT_AMONG_NUMBERS: N_(
        "{column} is read as categories because of {texts} on line {line}. Correct that cell, or make it a "
        "number column to read such cells as missing."
    ),
    Remark.MARKER_AS_MISSING: N_("In {column}, {texts} is read as a missing value (cells: {count})."),
    Remark.MARKER_AS_LABEL: N_(
        "In {column}, {texts} is read as a category, not as a missing value (cells: {count})."
    ),
    Remark.LABELS_MERGED: N_(
        "In {column}, labels that differ only in capitals, spaces, dashes or width are merged into {texts}."
    ),
    Remark.TYPED_UNREADABLE: N_(
        "Row {line} of {column}: {texts} is not a number. It counts as a missing value until you correct it."
    ),
    Remark.TYPED_DOUBTFUL: N_(
        "Row {line} of {column}: the comma in {texts} could mark decimals or thousands. It counts as a "
        "missing value until you write it with a decimal point, or with no comma."
    ),
    Remark.WORDS_LEFT: N_("{column} is still read as categories because of {texts}."),
    Remark.BY_POSITION: N_("The columns are matched by position. From the left, they are taken as {texts}."),
    Remark.HEADER_PASSED_OVER: N_("The first row is taken as a header, and is no case: {texts}."),
    Remark.MOVED_TO_TRAINING: N_(
        "Test rows moved to the training set, which would otherwise lack a class or be empty: {count}."
    ),
    Remark.NO_TARGET: N_("Rows left out because {column} is missing: {count}."),
    Remark.CLASSES_DROPPED: N_("Rows left out because their class is {texts}: {count}."),
    Remark.IDENTIFIERS_LEFT_OUT: N_("Left out as identifiers (row numbers, names, codes or dates): {texts}."),
    Remark.IDENTIFIERS_USED: N_(
        "A tree can memorise rows by their number, name or date, and learn nothing. Take care with {texts}."
    ),
    Remark.HUGE_FEATURES: N_(
        "Numbers beyond 1e300 are too large to work with, so these columns cannot be features: {texts}."
    ),
    Remark.CANNOT_SPLIT: N_("A column that is the same in every row cannot split anything: {texts}."),
    Remark.HAS_MISSING: N_("Some values are missing in {texts}. Those rows are still used."),
    Remark.EMPTY_CLASSES: N_("No row of {column} falls in {texts}, so the cuts give fewer classes."),
    Remark.CODES_AS_CLASSES: N_(
        "{column} holds a few whole numbers, which are taken as classes. Choose regression to treat them as"
        " amounts."
    ),
    Remark.TOO_FEW_TO_HOLD_OUT: N_("There are too few rows to set any aside as a test set."),
    Remark.COUNT_MISSING: N_(
        "A missing count in {texts} is taken as 0. Rows with one: {count}, starting with row {line}."
    ),
    Remark.COUNT_ZERO: N_("Rows left out because their count is 0: {count}, starting with row {line}."),
    Remark.NONE_MARKED: N_("No row has {texts} in {column}, so there is no test set."),
    Remark.UNSEEN_CLASSES: N_(
        "Rows that count as errors because no training row has their class, {texts}: {count}."
    ),
    Remark.TOTALS_LEFT_OUT: N_("Left out, since it only adds up the classes' counts: {texts}."),
    Remark.UNSEEN_LEVELS: N_("{column} has values that no training row has: {texts}."),
    Cause.CANNOT_OPEN: N_("The file {texts} cannot be opened. Check its name and its permissions."),
    Cause.EMPTY: N_("There is nothing to read: every cell is empty."),
    Cause.NOT_TEXT: N_(
        "This is neither a text file nor a workbook. Save the table as CSV (UTF-8), "
        "or choose its encoding if it is text."
    ),
    Cause.WRONG_ENCODING: N_("The file is not in the encoding {texts}. Choose another."),
    Cause.CONTROL_CHARACTER: N_(
        "Line {line} holds a control character, so the file may be damaged. Save it again as CSV (UTF-8)."
    ),
    Cause.WEB_PAGE: N_("This is a web page (HTML or XML), not a table. Download the raw file instead."),
    Cause.JSON: N_("This is JSON, not a table. Save the data as CSV."),
    Cause.ARFF: N_(
        "Line {line} of this ARFF file cannot be read: {texts}. Each row needs one value for each attribute, "
        "and only numbers or the categories that it declares."
    ),
    Cause.DOCUMENT: N_(
        "This is a document ({name}), not a table. Copy the table from it and paste it, or save it as CSV."
    ),
    Cause.PASSWORD: N_("This file has a password. Save it with none, as .xlsx or CSV."),
    Cause.BROKEN_WORKBOOK: N_(
        "This is a damaged workbook or another kind of zip file. Unpack it, or save the table as .xlsx or "
        "CSV."
    ),
    Cause.NO_SUCH_SHEET: N_("The workbook has no sheet called {texts}."),
    Cause.OPEN_QUOTE: N_("A quotation mark on line {line} is not closed at the end of its cell."),
    Cause.RAGGED: N_(
        "The number of cells is {count} on line {line}, but {expected} in the first row. Mend that line, or"
        " check the separator."
    ),
    Cause.RAGGED_BY_COMMAS: N_(
        "Line {line} has {count} cells, but the first row has {expected}. Decimal commas are the likely "
        "reason: save the file with semicolons between the cells, or with decimal points."
    ),
    Cause.NO_ROWS: N_("There are column names, but no data rows."),
    Cause.ONE_COLUMN: N_(
        "Everything is in one column, from line {line} on, and a tree needs a target and a feature. "
        "Separate the cells with commas, semicolons or tabs."
    ),
    Cause.FILE_TOO_LARGE: N_("The table is larger than the limit of {expected} MB."),
    Cause.WORKBOOK_TOO_LARGE: N_(
        "The workbook unpacks to more than the limit of {expected} MB. Save the sheet as CSV."
    ),
    Cause.SHEET_TOO_LARGE: N_(
        "The workbook needs more than {expected} MB of memory to open. Delete the cells that lie far from "
        "the table, or save the sheet as CSV."
    ),
    Cause.LINE_TOO_LONG: N_("Line {line} is longer than the limit of {expected} characters."),
    Cause.TOO_MANY_ROWS: N_("The table has more rows than the limit of {expected}."),
    Cause.TOO_MANY_COLUMNS: N_("Line {line} has more columns than the limit of {expected}."),
    Cause.TOO_MANY_CELLS: N_(
        "The table has more cells than the limit: with {count} columns it may have {expected} rows. "
        "Keep fewer rows or fewer columns."
    ),
    Cause.NO_SUCH_COLUMN: N_("The table has no column called {column}. It has {texts}."),
    Cause.NO_FEATURES: N_("A tree needs at least one feature besides the target."),
    Cause.NO_ROWS_LEFT: N_("No row would be left with a value of {column} to learn from."),
    Cause.TOO_MANY_CLASSES: N_(
        "{column} has {count} different values, and the limit is {expected} classes. Choose another target,"
        " or regression if it holds numbers."
    ),
    Cause.TEXT_TARGET: N_("Regression predicts numbers, but {column} holds categories."),
    Cause.TEXT_CUT: N_("Only numbers can be cut into classes, and {column} holds categories."),
    Cause.HUGE_TARGET: N_(
        "{column} holds {texts}, which is too large for regression to square: the limit is 1e100. "
        "Correct that value, or write the column in larger units."
    ),
    Cause.TINY_TARGET: N_(
        "The values of {column} differ by less than 1e-100, which is too little for regression to square. "
        "Write the column in smaller units."
    ),
    Cause.TEXT_COUNTS: N_("{column} cannot hold counts, because it is read as categories, such as {texts}."),
    Cause.NOT_A_COUNT: N_(
        "Row {line} of {column} holds {texts}, but a count is a whole number, 0 or more. If these are "
        "shares or weights, multiply them all until they are whole."
    ),
    Cause.COUNTS_TOO_LARGE: N_(
        "The counts in {texts} add up to more than the limit of {expected} rows. Write them in larger units, "
        "such as thousands."
    ),
    Cause.NOTHING_COUNTED: N_("Every count in {texts} is 0 or missing, so no row would be left."),
    Cause.TWO_ROLES: N_(
        "{column} holds counts or marks the test rows, so it cannot have another use as well."
    ),
    Cause.ALL_MARKED: N_("Every row has {texts} in {column}, so none would be left for training."),
    Cause.VALIDATION_LACKS: N_(
        "The table of test rows lacks these columns: {texts}. Name them as in the training table."
    ),
    Cause.NO_KNOWN_CLASS: N_(
        "No test row has a class that the training rows have. The test rows' classes are {texts}."
    ),
}
