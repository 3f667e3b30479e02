export const HELP_FOOTER = `
Examples:
  skillgate                               lint the plugin in this folder
  skillgate feature-design                lint one skill
  skillgate --new-since origin/main       lint, and report only what this branch adds
  skillgate --probe                       lint, then run its hooks and servers
  skillgate --release                     lint, then check that users get the changes
  skillgate --tier 2 --dry-run            plan the drift check, with its cost
  skillgate --all                         --release, then the drift check (needs rubrics)
  skillgate --format html=report.html     write the report page as well

Exit codes:
  0  everything asked for ran and passed, or a --dry-run has a valid plan
  1  a CRITICAL finding, drift, or a failed case gate
  2  only warnings, or no verdict: bad usage, no key, something left unchecked
  3  Tier 3, --baseline or --resume, which are reserved`;
