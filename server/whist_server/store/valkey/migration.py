"""From formats 1 and 2 to format 3, in steps that any node may take and a kill can't split.

Format 1 is format 2 with tables only. Every log moves to new keys, where no old node can reach it.
The old sets of logs become strings, so an old node's attempt to make a log fails too.
"""

from . import lua
from .scripts import Script

# Answers with how many logs it moved. Call it until that is 0.
STEP = Script(
    lua.TOUCH
    + """
local function old_key(name, part) return 'whist:{' .. name .. '}:' .. part end
local function highest(set)
  return tonumber(redis.call('ZRANGE', set, -1, -1, 'WITHSCORES')[2] or 0)
end

local format = redis.call('GET', 'whist:format')
if format == '1' or format == '2' then
  for _, kind in ipairs({'table', 'tournament_table', 'player', 'tournament'}) do
    local set = 'whist:' .. kind .. 's'
    for _, name in ipairs(redis.call('ZRANGE', set .. ':ending', 0, -1)) do
      redis.call('ZADD', set, redis.call('HGET', old_key(name, 'about'), 'used') or 0, name)
    end
    redis.call('ZUNIONSTORE', 'whist:migrating', 2, 'whist:migrating', set)
    redis.call('DEL', set .. ':ending', set .. ':expendable')
    redis.call('SET', set, 'moved by format 3')
  end
  local last_use = math.max(highest('whist:migrating'), highest('whist:leases'))
  if last_use > 0 then redis.call('SET', 'whist:clock', last_use) end
  redis.call('DEL', 'whist:leases', 'whist:keep')
  redis.call('SET', 'whist:format', '3')
end

local function move(name, part, new_key)
  if redis.call('EXISTS', old_key(name, part)) == 0 then return false end
  redis.call('RENAME', old_key(name, part), new_key)
  return redis.call('PERSIST', new_key)
end

local function migrate(name, used)
  local kind, about = string.match(name, '(.*):') or 'table', 'whist:about:' .. name
  local keep, expendable, listing =
    unpack(redis.call('HMGET', old_key(name, 'about'), 'keep', 'expendable', 'listing'))
  redis.call('HSET', about, 'kind', kind)
  if keep then redis.call('HSET', about, 'keep', keep) end
  if expendable then redis.call('HSET', about, 'expendable', 1) end
  touch(name, used)
  if listing then  -- which had a place in an order, and no time
    local later = highest('whist:listed') - (redis.call('ZSCORE', 'whist:listed', name) or 0)
    local rank = (later + 1 - redis.call('GET', 'whist:clock')) / 1000
    redis.call('HSET', about, 'index:open_tables', listing)
    redis.call('ZADD', 'whist:index:open_tables', rank, name)
  end
  if kind == 'tournament' or kind == 'tournament_table' then
    redis.call('HSET', about, 'index:due', '')
    redis.call('ZADD', 'whist:index:due', 0, name)
  end
  move(name, 'items', 'whist:records:' .. name)
  local deals = redis.call('HGETALL', old_key(name, 'deals'))
  for i = 1, #deals, 2 do
    redis.call('HSET', 'whist:records:' .. name, 'deal/' .. deals[i], deals[i + 1])
  end
end

local some = redis.call('ZRANGE', 'whist:migrating', 0, 99, 'WITHSCORES')
for i = 1, #some, 2 do
  local name = some[i]
  if move(name, 'log', 'whist:log:' .. name) then migrate(name, some[i + 1]) end
  redis.call('DEL', old_key(name, 'deals'), old_key(name, 'about'), old_key(name, 'roster'))
  redis.call('ZREM', 'whist:migrating', name)
end
if #some == 0 then redis.call('DEL', 'whist:listed') end
return #some / 2
"""
)
