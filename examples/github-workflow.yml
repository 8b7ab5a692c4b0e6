# Copy this file to .github/workflows/claims.yml in the repository that holds your claims.
# It needs no secret and no repository variable, so it also runs on a pull request from a fork.
#
# Commit a wheel of dispersion, built from a clone: pip wheel --no-deps -w vendor PATH_TO_CLONE
# Or name a public git URL in the first pip step: pip install git+https://HOST/PATH.git@TAG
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
      - run: pip install vendor/dispersion_checks-*.whl
      - run: pip install -r requirements.txt
        if: ${{ hashFiles('requirements.txt') != '' }}
      # The same command as on your machine, so it finds the witnesses that verify and hunt stored
      # there. Commit each witnesses/ folder under reports/claims/: they are replayed first.
      - run: dispersion verify --claims claims.py
      - run: cat reports/claims/report.md >> "$GITHUB_STEP_SUMMARY"
        if: ${{ !cancelled() && hashFiles('reports/claims/report.md') != '' }}
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: verification-report
          path: reports/claims/
