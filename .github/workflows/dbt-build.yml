# Builds and tests the project's SQL on the synthetic demo university. It needs no secret and
# reaches no real system. In a project made by `quad init`, set the repository variable
# QUAD_PACKAGE to where pip finds Quad: a git URL such as git+https://HOST/quad.git@TAG, or a path.
name: dbt build

on: pull_request

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false

      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"

      - name: Install Quad and PostgreSQL
        env:
          QUAD_PACKAGE: ${{ vars.QUAD_PACKAGE }}
        run: |
          if [ -z "$QUAD_PACKAGE" ] && [ ! -f quad/cli.py ]; then
            echo "::error::Set the repository variable QUAD_PACKAGE to Quad's git URL or path."
            exit 1
          fi
          python -m pip install "${QUAD_PACKAGE:-.}"
          python -m quad.postgres_programs

      - name: Build the demo university's first night
        run: |
          quad demo-copy "$RUNNER_TEMP/demo"
          cd "$RUNNER_TEMP/demo"
          quad demo --lines 12000

      - name: Load a second day, and run dbt build with its unit tests
        run: |
          cd "$RUNNER_TEMP/demo"
          quad demo advance
          quad load
          dbt build
          quad status
