- id: code9-validate
  name: code9 validate
  description: Check the syntax, deal, moves and result of C9N records.
  entry: code9 validate --skip-unfenced
  language: python
  files: \.c9n(\.gz)?$

- id: code9-fmt
  name: code9 fmt
  description: Rewrite C9N records in the standard written form.
  entry: code9 fmt --write --skip-unfenced
  language: python
  files: \.c9n(\.gz)?$
