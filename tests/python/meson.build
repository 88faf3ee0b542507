if has_package
  foreach name : ['answers', 'errors', 'pictures', 'stopping']
    test('python-' + name, package_python,
      args: [files('test_' + name + '.py'), '-v'],
      env: {
        'PYTHONPATH': package_path,
        'PYTHONDONTWRITEBYTECODE': '1',
        'PROJECT_VERSION': meson.project_version(),
      },
      depends: native_module,
      timeout: 300)
  endforeach
endif
