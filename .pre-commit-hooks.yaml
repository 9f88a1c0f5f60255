- id: stones-verify
  name: verify game records
  description: Fails if a recorded game is unreadable, illegal or claims the wrong result.
  entry: stones verify
  language: python
  files: (^|/)games/.*\.txt$|\.(stones|pgn|sgf|psq)$
  require_serial: true
