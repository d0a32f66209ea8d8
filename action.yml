name: kibble
description: Follow the documentation in a clean container, and annotate the line that breaks
branding:
  icon: book-open
  color: orange

inputs:
  repo:
    description: The folder or document to check
    default: .
  version:
    description: The release to run, such as 1.2.3 or latest. By default, the one that the Action's own ref names
    default: ""
  args:
    description: More flags for kibble. Quotes group words, and nothing is expanded
    default: ""
  source:
    description: checkout, published or auto. By default, checkout on pull requests and auto otherwise
    default: ""
  base:
    description: A branch or commit. Only what has broken since then fails the run. Off by default
    default: ""

outputs:
  verified:
    description: How many documented lines ran and passed
    value: ${{ steps.check.outputs.verified }}
  skipped:
    description: How many documented lines were skipped
    value: ${{ steps.check.outputs.skipped }}
  failed:
    description: How many findings are an ERROR or a FAIL, leaving out those in the baseline
    value: ${{ steps.check.outputs.failed }}
  warnings:
    description: How many other findings there are, leaving out those in the baseline
    value: ${{ steps.check.outputs.warnings }}
  suspects:
    description: How many of those warnings are a SUSPECT
    value: ${{ steps.check.outputs.suspects }}
  report:
    description: The path of the JSON report
    value: ${{ steps.check.outputs.report }}
  exit-code:
    description: kibble's exit code
    value: ${{ steps.check.outputs.exit-code }}

# Expressions stay out of `run`, where they would be pasted into the script.
runs:
  using: composite
  steps:
    - id: install
      name: Install kibble
      shell: bash
      env:
        INPUT_VERSION: ${{ inputs.version }}
        ACTION_REF: ${{ github.action_ref }}
        KIBBLE_REPOSITORY: ${{ env.KIBBLE_REPOSITORY || github.action_repository || github.repository }}
      run: bash "$GITHUB_ACTION_PATH/scripts/ship/action_install.sh"
    - id: check
      name: Check the docs
      shell: bash
      env:
        FOLDER: ${{ steps.install.outputs.folder }}
        INPUT_REPO: ${{ inputs.repo }}
        INPUT_ARGS: ${{ inputs.args }}
        INPUT_BASE: ${{ inputs.base }}
        INPUT_SOURCE: ${{ inputs.source }}
      run: bash "$GITHUB_ACTION_PATH/scripts/ship/action_check.sh"
