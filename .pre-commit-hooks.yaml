- id: stones-verify
  name: verify game records
  description: Fails if a recorded game is unreadable, illegal or claims the wrong result.
  entry: stones verify --found-in games
  language: python
  files: (^|/)games/|\.(?i:stones|pgn|sgf|psq)$
  types: []
  types_or: [file, symlink]
  require_serial: true
