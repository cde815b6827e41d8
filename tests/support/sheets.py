"""Reading the panels of a character's sheet."""


def panel_text(sheet, title):
    return " ".join(line for each in sheet.panels if each.title == title for line in (*each.lines, *each.warnings))


def faults(sheet):
    return " ".join(line for each in sheet.panels for line in each.warnings)
