-- Every view has its query again.
DROP FUNCTION parley.refuse_while_migrating;
