# Copy this file to .github/workflows/claims.yml in the repository that holds your claims.
# Set the repository variable DISPERSION_SOURCE to where pip finds dispersion: a git URL such as
# git+https://HOST/PATH.git@TAG, or the path of a wheel in your repository.
name: claims

on: [push, pull_request]

permissions:
  contents: read

jobs:
  verify:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: pip install "$DISPERSION_SOURCE"
        env:
          DISPERSION_SOURCE: ${{ vars.DISPERSION_SOURCE }}
      # Commit reports/witnesses/: stored witnesses are replayed before any search.
      - run: dispersion verify --claims claims.py --out reports
      - run: cat reports/report.md >> "$GITHUB_STEP_SUMMARY"
        if: ${{ !cancelled() && hashFiles('reports/report.md') != '' }}
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: verification-report
          path: reports/
