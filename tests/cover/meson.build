test('cover',
  executable('test-cover', 'test_cover.c', link_with: wide_kernels, dependencies: test_dep),
  workdir: meson.current_source_dir(),
  timeout: 600)
