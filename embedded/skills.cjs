module.exports = require('../scripts/read-folder.cjs')('skills');
