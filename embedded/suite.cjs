module.exports = require('../scripts/read-folder.cjs')('samples/suite');
