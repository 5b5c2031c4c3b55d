import type { Folder, FoundGate, Toolchain } from './toolchain';

export const go: Toolchain = {
  name: 'go',
  manifests: /^go\.mod$/,
  optionalPrograms: ['golangci-lint'],
  detect(folder) {
    const hasLinter = folder.files.some((file) => /^\.golangci\.\w+$/.test(file)) && folder.installed('golangci-lint');
    return {
      setup: folder.has('vendor/modules.txt') ? undefined : 'go mod download',
      gates: [
        { kind: 'lint', run: hasLinter ? 'golangci-lint run' : 'go vet ./...' },
        { kind: 'test', run: 'go test ./...' },
      ],
    };
  },
};

export const cargo: Toolchain = {
  name: 'cargo',
  manifests: /^Cargo\.toml$/,
  optionalPrograms: ['cargo-clippy'],
  detect(folder) {
    const isWorkspace = /^\[workspace[\].]/m.test(folder.text('Cargo.toml'));
    const flags = isWorkspace ? '--workspace --offline' : '--offline';
    const lint: FoundGate[] = folder.installed('cargo-clippy') ? [{ kind: 'lint', run: `cargo clippy ${flags}` }] : [];
    return {
      setup: 'cargo fetch',
      gates: [...lint, { kind: 'test', run: `cargo test ${flags}` }],
      members: isWorkspace ? ['**'] : [],
    };
  },
};

// Maven and Gradle fetch a test runner only when they first use it, so their set-up runs the tests and lets them fail.

export const maven: Toolchain = {
  name: 'maven',
  manifests: /^pom\.xml$/,
  detect(folder) {
    const mvn = folder.has('mvnw') ? './mvnw' : 'mvn';
    return {
      setup: `${mvn} -B -q test -Dmaven.test.failure.ignore`,
      gates: [jvmTests(folder, `${mvn} -B --offline test`, '**/target/surefire-reports/TEST-*.xml')],
      members: folder.text('pom.xml').includes('<modules>') ? ['**'] : [],
    };
  },
};

export const gradle: Toolchain = {
  name: 'gradle',
  manifests: /^(build|settings)\.gradle(\.kts)?$/,
  detect(folder) {
    // A project that can be built with both needs testing only once.
    if (folder.has('pom.xml')) return { gates: [], members: ['**'] };
    const command = `${folder.has('gradlew') ? './gradlew' : 'gradle'} --no-daemon`;
    return {
      setup: `${command} test || ${command} testClasses`,
      gates: [jvmTests(folder, `${command} --offline test`, '**/build/test-results/**/TEST-*.xml')],
      members: ['**'],
    };
  },
};

/** For a project that none of the others knows. */
export const make: Toolchain = {
  name: 'make',
  manifests: /^Makefile$/,
  detect(folder) {
    const target = (...names: string[]): string | undefined =>
      names.find((name) => new RegExp(`^${name} *:(?!=)`, 'm').test(folder.text('Makefile')));
    const targets = [
      ['lint', target('lint')],
      ['test', target('test', 'check')],
    ] as const;
    return { gates: targets.flatMap(([kind, name]) => (name ? [{ kind, run: `make ${name}` }] : [])) };
  },
};

function jvmTests({ files }: Folder, run: string, junit: string): FoundGate {
  const hasTests = files.some((file) => /(^|\/)src\/test\/.*(Tests?|Spec)\.\w+$/.test(file));
  return hasTests ? { kind: 'test', run, junit } : { kind: 'test', run };
}
