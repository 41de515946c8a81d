"""Results as sentences, tables, HTML and spreadsheets."""
