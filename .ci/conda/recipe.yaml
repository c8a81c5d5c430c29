# For rattler-build. The script `build` beside this file runs it, and gives it the version.
context:
  version: ${{ env.get("STRATFOLD_VERSION") }}

recipe:
  name: stratfold
  version: ${{ version }}

source:
  path: ../..

build:
  number: 0

# The compiler's package sets MESON_ARGS, which has the prefix. BOOST_ROOT keeps Meson from taking the Boost of
# the system.
outputs:
  - package:
      name: stratfold
    build:
      script:
        - BOOST_ROOT=$PREFIX meson setup package ${MESON_ARGS} -Dtests=disabled -Dparquet=disabled -Dman-pages=enabled
        - ninja -C package -j "$CPU_COUNT" install
    requirements:
      build:
        - ${{ compiler("cxx") }}
        - ${{ stdlib("c") }}
        - meson
        - ninja
        - pkg-config
      host:
        - cli11
        - isa-l
        - libboost-headers
        - libutf8proc
        - simdjson
        - xxhash
        - zstd
      ignore_run_exports:
        by_name: [xxhash] # only its header is used
    tests:
      - script:
          - stratfold --version
          - strat-pct -p 20 -c status "$PREFIX/share/stratfold/examples/orders.csv"

  # The helper alone, so that only those who read Parquet install Arrow.
  - package:
      name: stratfold-parquet
    build:
      script:
        - BOOST_ROOT=$PREFIX meson setup helper ${MESON_ARGS} -Dtests=disabled -Dparquet=enabled -Dman-pages=disabled
        - ninja -C helper -j "$CPU_COUNT" lib/parquet/stratfold-parquet
        - install -D -t "$PREFIX/libexec/stratfold" helper/lib/parquet/stratfold-parquet
    requirements:
      build:
        - ${{ compiler("cxx") }}
        - ${{ stdlib("c") }}
        - meson
        - ninja
        - pkg-config
      host:
        - cli11
        - isa-l
        - libarrow
        - libboost-headers
        - libiconv
        - libparquet >=22
        - libutf8proc
        - simdjson
        - xxhash
        - zstd
      run:
        - ${{ pin_subpackage("stratfold", exact=True) }}
      ignore_run_exports:
        by_name: [xxhash]
    tests:
      - script:
          - strat-pct -p 20 -c label "$PREFIX/share/stratfold/examples/photos.parquet"

about:
  summary: Stratified splits, audits for leaks, and exact scores with intervals, from the shell
  # CLI11, xxHash and Boost are compiled in from their headers.
  license: MIT AND BSD-3-Clause AND BSD-2-Clause AND BSL-1.0
  license_file:
    - LICENSE
    - .ci/conda/licenses/CLI11.txt
    - .ci/conda/licenses/xxHash.txt
    - .ci/conda/licenses/Boost.txt
