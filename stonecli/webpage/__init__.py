"""One web page that shows games to people who have no terminal.

The page holds no rules. `steps` works out what each turn changes, `boards` draws the pieces, and
`writer` puts those into page.html, with page.css and page.js, which only shows them. `exporting`
holds the games to the limits, and writes the file.
"""
