- id: skillgate
  name: skillgate
  description: Lints a Claude Code plugin. Calls no model.
  language: node
  entry: skillgate
  args: [--fail-on, critical]
  # A change to one file, or its removal, can break another that names it.
  pass_filenames: false
  always_run: true
