# The examples on /docs. tests/web/test_api_docs.py runs them in order, on a new install.

- title: Make an item from a text
  route: POST /api/v1/generate
  command: |
    api /generate --json '{
      "text": "Clean water was scarce that summer, and the farmers had to sell their animals.",
      "words": ["scarce"]
    }' | jq -r '.items[].stem'
  prints: |
    The word "scarce" in the passage is closest in meaning to

- title: Make items from words, and see why one was skipped
  route: POST /api/v1/generate
  command: |
    api /generate --json '{"words": ["obstacle", "abandon", "flarnish"], "seed": 1}' > reply.json
    jq -c '[.items[].lemma], (.skipped[] | {word, code})' reply.json
  prints: |
    ["obstacle","abandon"]
    {"word":"flarnish","code":"unknown-word"}

- title: Save the items in the bank
  route: POST /api/v1/bank/items
  command: |
    jq '{items, tags: ["week 1"]}' reply.json | api /bank/items --json @- | jq '.new | length'
  prints: |
    2

- title: Search the bank
  route: GET /api/v1/bank/items
  command: |
    api /bank/items --url-query 'tag=week 1' | jq .total
  prints: |
    2

- title: Make a quiz of them
  route: POST /api/v1/quizzes
  command: |
    QUIZ=$(jq '{title: "Week 1", ids: [.items[].id]}' reply.json | api /quizzes --json @- | jq .id)

- title: Export it for Moodle
  route: GET /api/v1/quizzes/{id}/export
  command: |
    api "/quizzes/$QUIZ/export?format=moodle" --output quiz.xml
    grep -c 'type="multichoice"' quiz.xml
  prints: |
    2

- title: Add a class
  route: POST /api/v1/classes
  command: |
    api /classes --json '{"name": "2B", "students": "Student One\nStudent Two"}' | jq .added
  prints: |
    2

- title: Give the quiz to the class
  route: POST /api/v1/sittings
  command: |
    SITTING=$(api /sittings --json '{
      "quizzes": ['"$QUIZ"'], "classes": ["2B"], "rules": {"minutes": 10}
    }' | jq -r .id)

- title: See who has started
  route: GET /api/v1/sittings/{sitting_id}
  command: |
    api "/sittings/$SITTING" | jq -r '.students[].status'
  prints: |
    not-started
    not-started

- title: Close the sitting
  route: PATCH /api/v1/sittings/{sitting_id}
  command: |
    api "/sittings/$SITTING" --request PATCH --json '{"state": "closed"}' | jq -r .state
  prints: |
    closed

- title: Analyse a file of scores
  route: POST /api/v1/analyze
  command: |
    printf '%s\n' q1,q2,q3 1,1,1 1,1,0 1,0,0 0,1,0 1,0,1 > scores.csv
    api /analyze --form responses=@scores.csv | jq -c '{students, verdicts: [.items[].verdict]}'
  prints: |
    {"students":5,"verdicts":["too-few-answers","too-few-answers","too-few-answers"]}

- title: Add a file to the library
  route: POST /api/v1/library/uploads
  command: |
    echo 'The rapid growth of the town surprised its founders.' > town.txt
    api /library/uploads --form files=@town.txt --form collection=readers | jq .added
  prints: |
    1

- title: Start a job, as for a request too large to wait for
  route: POST /api/v1/jobs
  command: |
    JOB=$(api /jobs --json '{"count": 3, "level": "3-5", "seed": 1}' | jq -r .id)

- title: Wait for the job, and fetch its items
  route: GET /api/v1/jobs/{job}/reply
  command: |
    while [ "$(api "/jobs/$JOB" | jq -r .state)" = running ]; do sleep 1; done
    api "/jobs/$JOB/reply" | jq '.items | length'
  prints: |
    3

- title: Make figural analogies
  route: POST /api/v1/figural
  command: |
    api /figural --json '{"count": 2, "rules": ["rotation"]}' | jq -c '[.items[].kind]'
  prints: |
    ["figural","figural"]

- title: Read an error
  route: GET /api/v1/jobs/{job}
  command: |
    api /jobs/no-such-job > error.json || jq -r .error.code error.json
  prints: |
    not-found
