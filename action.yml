name: cpjudge
description: Judge competitive-programming solutions in a sandbox, and report what a change broke, fixed or slowed.
branding:
  icon: check-circle
  color: green

inputs:
  arguments:
    description: Further arguments for cpjudge, separated by whitespace.
    default: --recursive
  base:
    description: The commit to compare with. If empty, every failure fails the step.
    default: ${{ github.event.pull_request.base.sha }}
  working-directory:
    description: The folder to judge.
    default: .
  artifact-name:
    description: The name of the uploaded reports. Each job of a matrix needs its own.
    default: cpjudge-reports

outputs:
  reports:
    description: The folder with report.json, report.html and junit.xml.
    value: ${{ steps.paths.outputs.reports }}

runs:
  using: composite
  steps:
    - id: paths
      name: Choose the folders
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        version=$(find Cargo.toml Cargo.lock src -type f | LC_ALL=C sort | xargs sha256sum | sha256sum)
        {
          echo "version=${version:0:20}"
          echo "reports=$RUNNER_TEMP/cpjudge/reports"
        } >>"$GITHUB_OUTPUT"

    - name: Cache cpjudge
      uses: actions/cache@v4
      with:
        path: ${{ runner.temp }}/cpjudge/bin
        key: cpjudge-${{ runner.os }}-${{ runner.arch }}-${{ steps.paths.outputs.version }}

    - name: Install cpjudge
      shell: bash
      run: |
        root=$RUNNER_TEMP/cpjudge
        if [ ! -x "$root/bin/cpjudge" ]; then
          cargo install --locked --path "$GITHUB_ACTION_PATH" --root "$root" --target-dir "$root/target"
        fi
        echo "$root/bin" >>"$GITHUB_PATH"

    - name: Cache builds
      uses: actions/cache@v4
      with:
        path: ${{ runner.temp }}/cpjudge/cache
        key: cpjudge-builds-${{ runner.os }}-${{ runner.arch }}-${{ inputs.artifact-name }}-${{ github.sha }}
        restore-keys: cpjudge-builds-${{ runner.os }}-${{ runner.arch }}-

    - name: Judge
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        ARGUMENTS: ${{ inputs.arguments }}
        BASE: ${{ inputs.base }}
      run: |
        read -r -a arguments <<<"${ARGUMENTS//$'\n'/ }"
        if [ -n "$BASE" ]; then
          # A checkout is shallow unless asked otherwise, and one commit is all that is needed.
          if ! git cat-file -e "$BASE^{commit}" 2>/dev/null && git fetch --quiet --no-tags --depth=1 origin "$BASE"; then
            BASE=FETCH_HEAD
          fi
          arguments+=(--base "$BASE")
        fi
        reports=$RUNNER_TEMP/cpjudge/reports
        CPJUDGE_CACHE_DIR=$RUNNER_TEMP/cpjudge/cache cpjudge "${arguments[@]}" --sandbox \
          --json "$reports/report.json" --html "$reports/report.html" --junit "$reports/junit.xml"

    - name: Upload the reports
      if: ${{ !cancelled() }}
      uses: actions/upload-artifact@v4
      with:
        name: ${{ inputs.artifact-name }}
        path: ${{ steps.paths.outputs.reports }}
        if-no-files-found: ignore
