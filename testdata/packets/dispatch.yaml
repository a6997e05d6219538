title: Serve thumbnails from the cache
kind: dispatch
task: thumbnail-cache
from: planner
to: executor
deadline: 14 March 2031 17:00
allowed_tools: [Read, Edit, "Bash(go test:*)"]
goal: >
  A second request for one thumbnail
  does not resize the image again.
scope: [media/thumb.go, media/*_test.go]
out_of_scope:
  - migrations/**
  - No new dependencies
current_state: |
  - Every request resizes.
  - The café photo takes 900 ms.
progress:
  - {text: Reproduced in TestThumb, status: verified}
artifacts:
  - {path: media/thumb.go, version: 4f2a9c01, description: the handler}
decisions:
  - decision: Key the cache by content hash
    rationale: names are reused
dead_ends:
  - A cache in memory because it is lost on deploy
blockers:
  - The disk quota is unknown
next_steps:
  - Look in the cache before resizing
verification:
  - go test ./media/...
done_criteria:
  - Two requests log one resize
open_questions: []
Staging: It keeps files for a day.
