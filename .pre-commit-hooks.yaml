- id: baton-lint
  name: baton lint
  description: Find what is weak in handoff files, and keep secrets out of them.
  entry: baton lint
  language: golang
  files: '(?i)(^|/)([^/]*hand-?(off|over)[^/]*|\.continue-here|hand-?(off|over)s?/.+)\.(md|txt|json|ya?ml)$'
  require_serial: true
