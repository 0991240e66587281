# For systems without apt: conda env create -f environment.yml && conda activate skipbench
name: skipbench
channels:
  - conda-forge
  - nodefaults
dependencies:
  - cxx-compiler
  - cmake
  - ninja
  - benchmark
  - cli11
  - libabseil
  - nlohmann_json
  - python
  - jinja2
  - matplotlib-base
  # For scripts/test.
  - gtest
  - jsonschema
  - pytest
  - redis-server
