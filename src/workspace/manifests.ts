/** By ecosystem: the files that say what `setup` installs, from where, and what it runs to do so. */
const MANIFESTS = [
  /(^|\/)(package\.json|package-lock\.json|npm-shrinkwrap\.json|\.npmrc|yarn\.lock|\.yarnrc(\.yml)?|bun\.lockb?|bunfig\.toml)$/,
  /(^|\/)(pnpm-lock\.yaml|pnpm-workspace\.yaml|\.pnpmfile\.[cm]js|deno\.(jsonc?|lock)|\.nvmrc|\.node-version)$/,
  /(^|\/)(\.yarn\/(releases|plugins|patches)\/.+|patches\/[^/]+\.patch)$/,
  /(^|\/)(pyproject\.toml|setup\.(py|cfg)|Pipfile(\.lock)?|(poetry|uv|pdm)\.lock|(uv|poetry)\.toml|\.python-version)$/,
  /(^|\/)([^/]*(requirements|constraints)[^/]*\.(txt|in)|requirements\/[^/]+\.(txt|in)|environment\.ya?ml)$/,
  /(^|\/)go\.(mod|sum|work|work\.sum)$/,
  /(^|\/)(Cargo\.(toml|lock)|rust-toolchain(\.toml)?|\.cargo\/config(\.toml)?)$/,
  /(^|\/)(pom\.xml|mvnw|\.mvn\/.+|[^/]+\.gradle(\.kts)?|gradlew|gradle\.(properties|lockfile)|gradle\/(wrapper\/.+|[^/]+\.toml))$/,
  /(^|\/)(Gemfile(\.lock)?|[^/]+\.gemspec|composer\.(json|lock)|mix\.(exs|lock)|pubspec\.(yaml|lock)|Package\.(swift|resolved))$/,
  /(^|\/)([^/]+\.(cs|fs|vb)proj|packages\.lock\.json|Directory\.Packages\.props|nuget\.config|\.tool-versions|\.?mise\.toml)$/,
];

/** Whether a change to this path, from the repository's root, calls for `setup` to run again. */
export function isManifest(path: string): boolean {
  return MANIFESTS.some((pattern) => pattern.test(path));
}

/** Whether `setup` depends on this file: a manifest, or a script that the command names. */
export function feedsSetup(path: string, command: string): boolean {
  const words = (): string[] => command.split(/[\s"';&|()=<>]+/).map((word) => word.replace(/^\.\//, ''));
  return isManifest(path) || (command.includes(path) && words().includes(path));
}
