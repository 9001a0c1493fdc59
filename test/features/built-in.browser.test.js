import { expect } from 'chai';
import { BUILT_IN_FEATURES } from '../../src/features/index.js';
import { registerExtension } from '../../src/setup/index.js';

describe('the built-in features', () => {
  it("would each be accepted as anyone's extension", () => {
    expect(BUILT_IN_FEATURES).not.to.be.empty;
    for (const feature of BUILT_IN_FEATURES) expect(() => registerExtension(feature)(), feature.name).not.to.throw();
  });
});
