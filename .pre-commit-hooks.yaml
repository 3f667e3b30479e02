- id: skillgate
  name: skillgate
  description: Lints a Claude Code plugin. Calls no model.
  # Not `node`, for which pre-commit gives a git URL to `npm install -g`. npm's two installs then race in one folder.
  language: script
  entry: scripts/pre-commit-hook.js
  args: [--fail-on, critical]
  # A change to one file, or its removal, can break another that names it.
  pass_filenames: false
  always_run: true
