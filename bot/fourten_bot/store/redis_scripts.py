"""The Lua that makes a commit atomic, and a snapshot consistent without stopping the writers.

While a snapshot is being read, a hash exists, and each commit first saves in it the old value of
every key that it changes. The reader takes a key from the hash if it is there, and otherwise as it
stands. KEYS[1] is always that hash. Its field '' names the reader.

Redis cannot list the keys with a prefix without walking all of them. So each commit also keeps an
index for each player and community: a ranking of the names of their keys, by when each expires.
"""

INDEX = "keys-of:"
"""Followed by an owner, it is that owner's index. Alone, it says how far the first indexing is."""

_SHARED = """
local function now()
    local time = redis.call('TIME')
    return time[1] * 1000 + math.floor(time[2] / 1000)
end
local function image(key)
    local kind, value, left = redis.call('TYPE', key).ok, false, redis.call('PTTL', key)
    if kind == 'string' then value = redis.call('GET', key) end
    if kind == 'zset' then value = redis.call('ZRANGE', key, 0, -1, 'WITHSCORES') end
    return cjson.encode({kind, value, left >= 0 and now() + left})
end
"""

# ARGV[1] is the key prefix.
_INDEXING = f"""{_SHARED}
local changed, time = {{}}, now()
local function index(key)
    local owner = string.match(key, '^[pc]:[^:]*:[^:]*:', #ARGV[1] + 1)
    if not owner then return end
    local list, left = ARGV[1] .. '{INDEX}' .. owner, redis.call('PTTL', key)
    local name = string.sub(key, #ARGV[1] + #owner + 1)
    if left == -2 then
        redis.call('ZREM', list, name)
    else
        redis.call('ZADD', list, left == -1 and 'inf' or time + left, name)
    end
    changed[list] = true
end
local function expire_indexes()
    for list in pairs(changed) do
        redis.call('ZREMRANGEBYSCORE', list, '-inf', time - 1000)
        local last = redis.call('ZRANGE', list, -1, -1, 'WITHSCORES')[2]
        if last == 'inf' then
            redis.call('PERSIST', list)
        elseif last then
            redis.call('PEXPIREAT', list, last)
        end
    end
end
"""

# Several commits, each of which stands or falls alone. After the hash, KEYS holds for each its
# expected records, then the key of each write. A commit's result is 1, 0, or the key of a ranking
# that holds something else: an error would end the script, with some of its writes made.
COMMIT = f"""{_INDEXING}
local saving = redis.call('EXISTS', KEYS[1]) == 1
local ranks = {{ZADD = true, ZREM = true, append = true}}
local function commit(before, expected, writes)
    for at, text in ipairs(expected) do
        if redis.call('MGET', KEYS[before + at])[1] ~= text then return 0 end
    end
    before = before + #expected
    for at, write in ipairs(writes) do
        local kind = ranks[write[1]] and redis.call('TYPE', KEYS[before + at]).ok or 'none'
        if kind ~= 'none' and kind ~= 'zset' then return KEYS[before + at] end
    end
    for at, write in ipairs(writes) do
        local key = KEYS[before + at]
        if saving and redis.call('HEXISTS', KEYS[1], key) == 0 then
            redis.call('HSET', KEYS[1], key, image(key))
        end
        if write[1] == 'append' then
            write = {{'ZADD', 'NX', redis.call('ZCARD', key), write[2]}}
        end
        redis.call(write[1], key, unpack(write, 2))
        index(key)
    end
    return 1
end
local results, before = {{}}, 1
for at, plan in ipairs(cjson.decode(ARGV[2])) do
    results[at] = commit(before, plan[1], plan[2])
    before = before + #plan[1] + #plan[2]
end
expire_indexes()
return results
"""

# One step of indexing a store that an older release wrote. KEYS[1] holds the scan's cursor, so any
# process can go on from it. ARGV[2] is the pattern of our keys.
INDEX_OLD_KEYS = f"""{_INDEXING}
local cursor = redis.call('GET', KEYS[1]) or '0'
if cursor == 'done' then return cursor end
local found = redis.call('SCAN', cursor, 'MATCH', ARGV[2], 'COUNT', 1000)
for _, key in ipairs(found[2]) do index(key) end
expire_indexes()
cursor = found[1] == '0' and 'done' or found[1]
redis.call('SET', KEYS[1], cursor)
return cursor
"""

# ARGV holds the reader's name and the seconds for which the hash outlives a reader that died.
# Deleting first also makes a full Redis accept the script.
BEGIN_SNAPSHOT = f"""{_SHARED}
redis.call('UNLINK', KEYS[1])
redis.call('HSET', KEYS[1], '', ARGV[1])
redis.call('EXPIRE', KEYS[1], ARGV[2])
return now()
"""

READ_SNAPSHOT = f"""{_SHARED}
if redis.call('HGET', KEYS[1], '') ~= ARGV[1] then return false end
redis.call('EXPIRE', KEYS[1], ARGV[2])
local images = {{}}
for at = 2, #KEYS do
    images[at - 1] = redis.call('HGET', KEYS[1], KEYS[at]) or image(KEYS[at])
end
return '[' .. table.concat(images, ',') .. ']'
"""

END_SNAPSHOT = """
if redis.call('HGET', KEYS[1], '') == ARGV[1] then redis.call('UNLINK', KEYS[1]) end
"""
