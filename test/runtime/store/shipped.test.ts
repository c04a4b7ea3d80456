import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { parseRecipe } from '../../../src/core/learn/scoring/recipe.js';
import { packagePath } from '../../../src/runtime/package-files.js';
import { statedCard } from '../../../src/runtime/store/model-file.js';

const entries = JSON.parse(readFileSync(packagePath('models/shipped.json'), 'utf8'));

it.each(Object.keys(entries))('has made %s by the recipe that shipped.json gives it', (name) => {
  const { recipe, credit, part } = entries[name];
  const card = statedCard(packagePath(`models/${part ? 'parts/' : ''}${name}.sqlite`));
  expect([card.recipe, card.credit]).toEqual([parseRecipe(recipe), credit]);
});
