# Each sees only the files that changed. Choose them with `files:`, and add demands with `args:`.
- id: ninefold-check
  name: Check Sudoku puzzles
  description: Builds ninefold once, which takes Rust and a few minutes.
  entry: ninefold check --quiet
  language: python
  # Only Sudoku's own extensions count anywhere: `.ss` is also Scheme's.
  files: &puzzles '(?i)(^|/)puzzles/.*\.((txt|[ct]sv|jsonl?|ndjson|xml|ss)(\.(gz|zst))?|parquet|parq|pq)$|\.(sdk|sdm|sdx|opensudoku|sudoku)(\.(gz|zst))?$'
  exclude: &prose '(?i)(^|/)(readme|licen[cs]e)\.txt$'
  require_serial: true
- id: ninefold-check-installed
  name: Check Sudoku puzzles
  description: Uses the ninefold that is on the path, as from a wheel.
  entry: ninefold check --quiet
  language: system
  files: *puzzles
  exclude: *prose
  require_serial: true
