export function shares(cents, people) {
  const each = Math.floor(cents / people);
  return Array.from({ length: people }, () => each);
}
