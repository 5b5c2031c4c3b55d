name: Release

on:
  push:
    tags: ['[0-9]+.[0-9]+.[0-9]+*']

jobs:
  release:
    runs-on: ubuntu-latest
    permissions:
      contents: write
      id-token: write
      attestations: write
      artifact-metadata: write
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-node@v7
        with:
          node-version: 20
      - name: Check that the tag is the version
        run: |
          version=$(node -p "require('./manifest.json').version")
          test "$GITHUB_REF_NAME" = "$version" || { echo "::error::manifest.json has the version $version."; exit 1; }
      - name: Take the notes from the changelog
        run: |
          awk -v version="${GITHUB_REF_NAME%%-*}" '/^## / { wanted = $2 == version; next } wanted' CHANGELOG.md > "$RUNNER_TEMP/notes.md"
          test -s "$RUNNER_TEMP/notes.md" || { echo "::error::CHANGELOG.md has no section for this version."; exit 1; }
      - run: npm ci
      - run: npm run lint
      - run: npx jest test/package.test.ts test/plugin/main.test.ts
      - run: npm pack
      # GitHub's ordinary plans attest only for public repositories.
      - if: ${{ !github.event.repository.private }}
        uses: actions/attest@v4
        with:
          subject-path: |
            main.js
            manifest.json
            styles.css
      - name: Publish what the community store and BRAT download
        env:
          GH_TOKEN: ${{ github.token }}
          IS_PRERELEASE: ${{ contains(github.ref_name, '-') }}
        run: >
          gh release create "$GITHUB_REF_NAME" --verify-tag --title "$GITHUB_REF_NAME" --prerelease="$IS_PRERELEASE"
          --notes-file "$RUNNER_TEMP/notes.md" main.js manifest.json styles.css reins-*.tgz
