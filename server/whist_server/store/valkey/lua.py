"""The Lua functions that several scripts share.

Times are milliseconds of the store's clock, which the node passes in. Valkey's own clock is never
read, and no key has a TTL.

Every key begins with `whist:`. A log's NAME is its kind's prefix, from kinds.py, and its code.

log:NAME      A stream. The id is the position. The fields are a random mark, the entry and maybe a
              snapshot, which drops all but the 64 entries before it.
roster:NAME   The nodes that have the log open, and who is connected to each.
records:NAME  Its records by key, such as finished deals.
about:NAME    Its kind, its last use, its terms of expiry, and its value in each index.
used:KIND     When each log was last in use. ending:KIND instead has those with a time of their own,
              and expendable:KIND also has those that may go to make room.
index:INDEX   The logs in an index, by rank.
clock         The store's clock.
leases        When each node was last heard from. A node renews each second, and is dropped from the
              rosters after 10 s.
open:NODE     The logs that a node has open.
secret        Random bytes, made once. The daily's code, tournaments' tokens and the cookie's name
              are made from them.
scrub         How many rewrites of the files are wanted and done.
format        A node refuses to start on a newer format, and stops writing if one appears.
"""

TELL = r"""
local function tell_others(roster, me, news)
  for node in string.gmatch(roster, '\n(%S+)') do
    if node ~= me then redis.call('PUBLISH', 'whist:node:' .. node, news) end
  end
end
"""

# Notes that a log is in use.
TOUCH = """
local function touch(name, now)
  local about = 'whist:about:' .. name
  local kind, keep, expendable = unpack(redis.call('HMGET', about, 'kind', 'keep', 'expendable'))
  if not kind then return end
  redis.call('HSET', about, 'used', now)
  redis.call('ZADD', (keep and 'whist:ending:' or 'whist:used:') .. kind, now + (keep or 0), name)
  if expendable then redis.call('ZADD', 'whist:expendable:' .. kind, now, name) end
end
"""

# Takes a log out of its kind's three sorted sets.
UNLIST = """
local function unlist(kind, name)
  for _, set in ipairs({'whist:used:', 'whist:ending:', 'whist:expendable:'}) do
    redis.call('ZREM', set .. kind, name)
  end
end
"""

# The log from its last snapshot. If somebody is connected to it, it is in use now.
LOAD = """
local function load_log(name, now)
  local rows, entries = redis.call('XREVRANGE', 'whist:log:' .. name, '+', '-'), {}
  if not rows[1] then return {'none'} end
  local last = tonumber(string.match(rows[1][1], '%d+'))
  for i, row in ipairs(rows) do
    if row[1] ~= (last - i + 1) .. '-0' then break end
    if row[2][6] then
      local idle = not string.find(redis.call('GET', 'whist:roster:' .. name) or '', ' ')
      local used = idle and redis.call('HGET', 'whist:about:' .. name, 'used') or now
      return {'all', last, rows[1][2][2], tonumber(used), row[2][6], entries}
    end
    table.insert(entries, 1, row[2][4])
  end
  error('the log has a gap')
end
"""

# The roster stays, since the log may be open. UNLINK frees a large hash off Valkey's one thread.
DELETE = f"""{TOUCH}{UNLIST}
local function delete(kind, name)
  unlist(kind, name)
  for _, field in ipairs(redis.call('HKEYS', 'whist:about:' .. name)) do
    if string.find(field, '^index:') then redis.call('ZREM', 'whist:' .. field, name) end
  end
  redis.call('UNLINK', 'whist:records:' .. name, 'whist:about:' .. name)
  return redis.call('UNLINK', 'whist:log:' .. name)
end

local function delete_unless_open(kind, name, now)
  if redis.call('EXISTS', 'whist:roster:' .. name) == 0 then return delete(kind, name) end
  touch(name, now)
  return 0
end
"""

# Puts a node's line in the roster (nil takes it out), and drops nodes whose lease has run out.
# A node's name is a process and the number of its connection. The new number changes the stamp,
# which fences off any append still on its way over the old connection.
SET_PRESENCE = rf"""{TELL}
local function set_presence(name, me, own_line)
  local key, lines = 'whist:roster:' .. name, {{}}
  local old = redis.call('GET', key) or ''
  local my_process, my_number = string.match(me, '(.*)%.(%d+)')
  for line, node in string.gmatch(old, '\n((%S+)[^\n]*)') do
    local process, number = string.match(node, '(.*)%.(%d+)')
    if line == own_line then
      lines[#lines + 1], own_line = line, nil
    elseif process == my_process then
      if tonumber(number) > tonumber(my_number) then return old end
    elseif tonumber(redis.call('ZSCORE', 'whist:leases', node) or 0) > 0 then
      lines[#lines + 1] = line
    end
  end
  lines[#lines + 1] = own_line
  if #lines == 0 then
    redis.call('DEL', key)
    return ''
  end
  local body = '\n' .. table.concat(lines, '\n')
  local roster = string.sub(redis.sha1hex(body), 1, 12) .. body
  if roster ~= old then
    redis.call('SET', key, roster)
    tell_others(roster, me, 'roster ' .. name .. ' ' .. roster)
  end
  return roster
end
"""
