# What building the wheel needs, from conda-forge, for those who cannot install Debian's packages.
name: heliograph
channels: [conda-forge]
dependencies:
  - cairo
  - clang_linux-64=19
  - clangxx_linux-64=19
  - cli11
  - cmake>=3.25
  - expat
  - freetype
  - git
  - glm
  - libegl-devel
  - libgl-devel
  - libglvnd-devel
  - libhwy
  - libpng
  - libxcb
  - ninja
  - pip
  - pkgconf
  - python>=3.11
  - scikit-build-core
  - sysroot_linux-64=2.28
  - xorg-libx11
  - xorg-xorgproto
  - zlib
