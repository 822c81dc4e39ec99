# Checks, builds and evaluates this base on every change, and publishes it from the default branch.
#
# Repository variables:
#   KLINREK_SOURCE        what pip installs, such as git+https://example.org/klinrek.git@v0.1.0 (required)
#   DOCTOR_SITE_TARGET    where rsync puts the doctors' site, such as deploy@example.org:/srv/kb/doctor
#   PATIENT_SITE_TARGET   the same for the patients' site: another root, never inside the first
#   INDEX_TARGET          the same for the packed indexes: a folder that no web server shows
#   DEPLOY_KNOWN_HOSTS    the server's line from ssh-keyscan
# Repository secret:
#   DEPLOY_KEY            a private SSH key that may write to those folders
# A target that is not set is skipped. public/ is never uploaded whole: it holds the doctors' text.
name: klinrek

on:
  push:
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: klinrek-${{ github.ref }}

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Install klinrek
        env:
          SOURCE: ${{ vars.KLINREK_SOURCE }}
        run: pip install "${SOURCE:?set the repository variable KLINREK_SOURCE}"
      - name: Check
        run: klinrek check
      - name: Build
        run: klinrek build
      - name: Evaluate
        run: klinrek eval
      - name: Pack the indexes
        run: klinrek pack
      - uses: actions/upload-artifact@v4
        with:
          name: doctor-site
          path: public/site
          if-no-files-found: error
      - uses: actions/upload-artifact@v4
        with:
          name: patient-site
          path: public/patient-site
          if-no-files-found: error
      - uses: actions/upload-artifact@v4
        with:
          name: indexes
          path: dist
          if-no-files-found: error

  publish:
    needs: build
    if: github.event_name != 'pull_request' && github.ref == format('refs/heads/{0}', github.event.repository.default_branch)
    runs-on: ubuntu-latest
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        include:
          - {artifact: doctor-site, target: DOCTOR_SITE_TARGET}
          - {artifact: patient-site, target: PATIENT_SITE_TARGET}
          - {artifact: indexes, target: INDEX_TARGET}
    env:
      TARGET: ${{ vars[matrix.target] }}
    steps:
      - name: Refuse roots that overlap
        env:
          DOCTOR: ${{ vars.DOCTOR_SITE_TARGET }}
          PATIENT: ${{ vars.PATIENT_SITE_TARGET }}
          INDEX: ${{ vars.INDEX_TARGET }}
        run: |
          apart() {
            if [[ -n "$1" && -n "$2" && ( "${1%/}/" == "${2%/}/"* || "${2%/}/" == "${1%/}/"* ) ]]; then
              echo "::error::$1 and $2 overlap; each target needs a root of its own"
              exit 1
            fi
          }
          apart "$DOCTOR" "$PATIENT"
          apart "$DOCTOR" "$INDEX"
          apart "$PATIENT" "$INDEX"
      - if: env.TARGET != ''
        uses: actions/download-artifact@v5
        with:
          name: ${{ matrix.artifact }}
          path: upload
      - name: Publish
        if: env.TARGET != ''
        env:
          KEY: ${{ secrets.DEPLOY_KEY }}
          KNOWN_HOSTS: ${{ vars.DEPLOY_KNOWN_HOSTS }}
        run: |
          (umask 077; printf '%s\n' "${KEY:?set the secret DEPLOY_KEY}" > key)
          printf '%s\n' "${KNOWN_HOSTS:?set the variable DEPLOY_KNOWN_HOSTS}" > known_hosts
          rsync --recursive --checksum --delay-updates --delete-after \
            --rsh "ssh -i key -o UserKnownHostsFile=known_hosts" upload/ "${TARGET%/}/"
