# Publishes the static site. In the repository's settings, set the source of Pages to "GitHub Actions".
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - name: Build the site
        env:
          # Optional: a Cassino server, to which "Play with friends" leads.
          SERVER: ${{ vars.CASSINO_SERVER }}
          # Optional: relays in place of the default ones, with spaces or commas between them.
          RELAYS: ${{ vars.CASSINO_RELAYS }}
        run: |
          args=${SERVER:+--server $SERVER}
          for relay in $(tr ',\r' '  ' <<< "$RELAYS"); do args="$args --relay $relay"; done
          make site ARGS="$args"
      - uses: actions/upload-pages-artifact@v4
        with:
          path: site

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v4
