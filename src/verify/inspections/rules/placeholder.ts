import { introduced, type Rule } from '../rule';
import { isExempt, isSample } from '../stubs/excuses';
import { elisions, newPromises, orders } from '../stubs/promises';
import { refusals } from '../stubs/refusals';
import { stubs } from '../stubs/stubs';

const HAS_COMMENTS = /\.(html?|xml|s?css|less|ya?ml|toml|tf|proto|graphql|gradle|prisma)$|(Docker|Make)file$/;

export const placeholder: Rule = {
  name: 'placeholder',
  verdict: 'reject',
  find(change) {
    const others = change.ofKind('other').filter(({ path }) => HAS_COMMENTS.test(path));
    const commented = [...change.ofKind('source', 'test'), ...others];
    const product = change.ofKind('source').filter((file) => !isExempt(file));
    return [
      ...newPromises(commented),
      ...introduced(
        change.ofKind('source', 'test').filter(({ status }) => status === 'edited'),
        elisions,
      ),
      ...introduced(product, orders),
      ...refusals([
        ...change.ofKind('source').filter(({ path }) => !isSample(path)),
        ...others.filter(({ path }) => path.endsWith('Makefile')),
      ]),
      ...stubs(product),
    ];
  },
};
